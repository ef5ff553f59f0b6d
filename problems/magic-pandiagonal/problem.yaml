format: 1
title: {en: A Pandiagonal Magic Square, zh: 泛对角线幻方}
statement: {en: statement.en.md, zh: statement.zh.md}
time: 1s
memory: 128MB
checker: {magic: pandiagonal}
validator: validate.py
feedback: full
stress:
  - ../pick.py {seed} 1:40:6
  - ../pick.py {seed} 5:40:6
  - ../pick.py {seed} 4:40:4

samples:
  - input: 4
    answer: |
      1 8 13 12
      14 11 2 7
      4 5 16 9
      15 10 3 6

tests:
  - {name: n=1, input: 1}
  - {name: n=4, input: 4}
  - {name: n=5, input: 5}
  - {name: n=7, input: 7}
  - {name: n=8, input: 8}
  - {name: n=11, input: 11}
  - {name: n=12, input: 12}
  - {name: n=25, input: 25}
  - {name: n=35, input: 35}
  - {name: n=40, input: 40}
  - {name: n=97, input: 97}
  - {name: n=100, input: 100}

solutions:
  ../../reference/magic-pandiagonal/pandiagonal.py: AC
  ../../reference/magic-pandiagonal/knight_only.py:
    n=4: WA
    n=8: WA
    n=12: WA
    n=40: WA
    n=100: WA
    others: AC
  # This square is magic, but its broken diagonals are not.
  ../../reference/magic-any/any_order.c: {n=1: AC, others: WA}
