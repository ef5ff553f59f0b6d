format: 1
title: {en: Any n-Magic Square, zh: 构造 n-魔方阵}
statement: {en: statement.en.md, zh: statement.zh.md}
notes: {en: notes.en.md, zh: notes.zh.md}
time: 1s
memory: 128MB
checker: {magic: latin}
validator: validate.py
feedback: full
stress: ../pick.py {seed} 1:39:2

samples:
  - input: 3
    answer: |
      2 3 1
      1 2 3
      3 1 2

tests:
  - {name: n=1, input: 1}
  - {name: n=3, input: 3}
  - {name: n=5, input: 5}
  - {name: n=7, input: 7}
  - {name: n=9, input: 9}
  - {name: n=11, input: 11}
  - {name: n=13, input: 13}
  - {name: n=15, input: 15}
  - {name: n=17, input: 17}
  - {name: n=19, input: 19}
  - {name: n=21, input: 21}
  - {name: n=23, input: 23}
  - {name: n=25, input: 25}
  - {name: n=27, input: 27}
  - {name: n=29, input: 29}
  - {name: n=31, input: 31}
  - {name: n=33, input: 33}
  - {name: n=35, input: 35}
  - {name: n=37, input: 37}
  - {name: n=39, input: 39}

solutions:
  ../../reference/latin-magic/rotate_by_one.py: AC
  ../../reference/latin-magic/textbook_cyclic.py:
    n=3: WA
    n=9: WA
    n=15: WA
    n=21: WA
    n=27: WA
    n=33: WA
    n=39: WA
    others: AC
  ../../reference/latin-magic/starts_at_1.py: {n=1: AC, others: WA}
