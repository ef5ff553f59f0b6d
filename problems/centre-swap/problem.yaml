format: 1
title: {en: Centre Swap, zh: 穿心对调}
statement: {en: statement.en.md, zh: statement.zh.md}
notes: {en: notes.en.md, zh: notes.zh.md}
time: 1s
memory: 128MB
checker: tokens
square: normal
validator: validate.py
answers_from: ../../reference/centre-swap/centre_swap.py
feedback: full
stress: ../pick.py {seed} 8:40 1:2

samples:
  - input: 8 2
    answer: |
      1 63 3 61 60 6 58 8
      56 10 54 12 13 51 15 49
      17 47 19 45 44 22 42 24
      40 26 38 28 29 35 31 33
      32 34 30 36 37 27 39 25
      41 23 43 21 20 46 18 48
      16 50 14 52 53 11 55 9
      57 7 59 5 4 62 2 64
  - input: 9 2
    answer: |
      37 80 3 78 9 76 7 74 5
      72 38 70 13 17 15 66 14 64
      19 62 39 60 25 58 23 56 27
      54 29 52 40 33 32 48 35 46
      1 11 21 31 41 51 61 71 81
      36 47 34 50 49 42 30 53 28
      55 26 59 24 57 22 43 20 63
      18 68 16 67 65 69 12 44 10
      77 8 75 6 73 4 79 2 45

tests:
  - {name: n=8 method 1, input: 8 1}
  - {name: n=8 method 2, input: 8 2}
  - {name: n=9 method 1, input: 9 1}
  - {name: n=9 method 2, input: 9 2}
  - {name: n=10 method 1, input: 10 1}
  - {name: n=10 method 2, input: 10 2}
  - {name: n=11 method 1, input: 11 1}
  - {name: n=11 method 2, input: 11 2}
  - {name: n=12 method 1, input: 12 1}
  - {name: n=12 method 2, input: 12 2}
  - {name: n=13 method 1, input: 13 1}
  - {name: n=13 method 2, input: 13 2}
  - {name: n=14 method 1, input: 14 1}
  - {name: n=14 method 2, input: 14 2}
  - {name: n=15 method 1, input: 15 1}
  - {name: n=15 method 2, input: 15 2}
  - {name: n=39 method 1, input: 39 1}
  - {name: n=39 method 2, input: 39 2}
  - {name: n=97 method 1, input: 97 1}
  - {name: n=97 method 2, input: 97 2}
  - {name: n=98 method 1, input: 98 1}
  - {name: n=98 method 2, input: 98 2}
  - {name: n=99 method 1, input: 99 1}
  - {name: n=99 method 2, input: 99 2}
  - {name: n=100 method 1, input: 100 1}
  - {name: n=100 method 2, input: 100 2}

solutions:
  ../../reference/centre-swap/centre_swap.py: AC
  ../../reference/centre-swap/centre_swap.c: AC
  ../../reference/centre-swap/skips_step_4.c:
    n=11 method 1: WA
    n=11 method 2: WA
    n=15 method 1: WA
    n=15 method 2: WA
    n=39 method 1: WA
    n=39 method 2: WA
    n=99 method 1: WA
    n=99 method 2: WA
    others: AC
  ../../reference/centre-swap/columns_too_narrow.c:
    n=39 method 1: WA
    n=39 method 2: WA
    n=97 method 1: WA
    n=97 method 2: WA
    n=98 method 1: WA
    n=98 method 2: WA
    n=99 method 1: WA
    n=99 method 2: WA
    n=100 method 1: WA
    n=100 method 2: WA
    others: AC
