format: 1
title: {en: A Concentric Magic Square, zh: 同心幻方}
statement: {en: statement.en.md, zh: statement.zh.md}
time: 1s
memory: 128MB
checker: {magic: concentric}
validator: validate.py
feedback: full
stress: ../pick.py {seed} 3:40

samples:
  - input: 5
    answer: |
      6 25 23 7 4
      24 12 17 10 2
      5 11 13 15 21
      8 16 9 14 18
      22 1 3 19 20

tests:
  - {name: n=3, input: 3}
  - {name: n=4, input: 4}
  - {name: n=5, input: 5}
  - {name: n=6, input: 6}
  - {name: n=7, input: 7}
  - {name: n=8, input: 8}
  - {name: n=9, input: 9}
  - {name: n=10, input: 10}
  - {name: n=12, input: 12}
  - {name: n=39, input: 39}
  - {name: n=98, input: 98}
  - {name: n=99, input: 99}
  - {name: n=100, input: 100}

solutions:
  ../../reference/magic-concentric/concentric.py: AC
  # This square is magic, but its inner squares are not.
  ../../reference/magic-any/any_order.c: {n=3: AC, n=4: AC, others: WA}
