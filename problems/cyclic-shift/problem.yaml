format: 1
title: {en: Cyclic Shifts and Bad Lines, zh: 循环移位方阵}
statement: {en: statement.en.md, zh: statement.zh.md}
notes: {en: notes.en.md, zh: notes.zh.md}
time: 1s
memory: 128MB
checker: tokens
square: latin
answers_from: ../../reference/cyclic-shift/cyclic_shift.py
validator: validate.py
feedback: full
stress:
  - ../pick.py {seed} 8:30 1:8
  - ../pick.py {seed} 1:8 1:1

samples:
  - input: 4 2
    answer: |
      1 2 3 4
      2 3 4 1
      3 4 1 2
      4 1 2 3
      2

tests:
  - {name: n=1 m=1, input: 1 1}
  - {name: n=2 m=1, input: 2 1}
  - {name: n=2 m=2, input: 2 2}
  - {name: n=3 m=2, input: 3 2}
  - {name: n=5 m=1, input: 5 1}
  - {name: n=5 m=3, input: 5 3}
  - {name: n=5 m=5, input: 5 5}
  - {name: n=6 m=4, input: 6 4}
  - {name: n=7 m=3, input: 7 3}
  - {name: n=8 m=3, input: 8 3}
  - {name: n=9 m=5, input: 9 5}
  - {name: n=15 m=6, input: 15 6}
  - {name: n=39 m=20, input: 39 20}
  - {name: n=97 m=10, input: 97 10}
  - {name: n=100 m=38, input: 100 38}
  - {name: n=100 m=100, input: 100 100}

solutions:
  ../../reference/cyclic-shift/cyclic_shift.py: AC
  ../../reference/cyclic-shift/shifts_by_m.py: {n=1 m=1: AC, others: WA}
  ../../reference/cyclic-shift/forgets_anti_diagonal.py:
    n=2 m=2: WA
    n=3 m=2: WA
    n=6 m=4: WA
    n=9 m=5: WA
    n=39 m=20: WA
    n=100 m=38: WA
    n=100 m=100: WA
    others: AC
