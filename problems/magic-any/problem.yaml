format: 1
title: {en: A Magic Square of Any Order, zh: 任意阶幻方}
statement: {en: statement.en.md, zh: statement.zh.md}
notes: {en: notes.en.md, zh: notes.zh.md}
time: 2s
memory: 256MB
checker: {magic: normal}
validator: validate.py {subtask}
feedback: full
stress: ../pick.py {seed} 3:40

samples:
  - input: 3
    answer: |
      4 9 2
      3 5 7
      8 1 6

subtasks:
  - name: odd
    points: 25
    tests:
      - {name: n=1, input: 1}
      - {name: n=3, input: 3}
      - {name: n=5, input: 5}
      - {name: n=9, input: 9}
      - {name: n=39, input: 39}
  - name: 4k
    points: 25
    tests:
      - {name: n=4, input: 4}
      - {name: n=8, input: 8}
      - {name: n=12, input: 12}
      - {name: n=100, input: 100}
  - name: 4k+2
    points: 30
    tests:
      - {name: n=6, input: 6}
      - {name: n=10, input: 10}
      - {name: n=14, input: 14}
      - {name: n=98, input: 98}
  - name: large
    points: 20
    requires: [odd, 4k, 4k+2]
    tests:
      - {name: n=998, input: 998}
      - {name: n=999, input: 999}
      - {name: n=1000, input: 1000}

solutions:
  ../../reference/magic-any/any_order.c: AC
  ../../reference/magic-any/siamese.py: {odd: AC, 4k: WA, 4k+2: WA, score: 25}
  ../../reference/magic-any/diagonal_complement.py: {odd: WA, 4k: AC, 4k+2: WA, score: 25}
  ../../reference/magic-any/strachey.py: {odd: WA, 4k: WA, 4k+2: AC, score: 30}
  ../../reference/magic-any/lux.py: {odd: WA, 4k: WA, 4k+2: AC, score: 30}
  ../../reference/magic-any/one_even_method.py: {odd: AC, 4k: AC, 4k+2: WA, score: 50}
  ../../reference/magic-any/all_the_same.py: {n=1: AC, odd: WA, 4k: WA, 4k+2: WA, score: 0}
