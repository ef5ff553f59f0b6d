format: 1
title: {en: The Magic Square (NOIP 2015), zh: 神奇的幻方（NOIP 2015）}
statement: {en: statement.en.md, zh: statement.zh.md}
notes: {en: notes.en.md, zh: notes.zh.md}
time: 1s
memory: 128MB
io: {input: magic.in, output: magic.out, stdio: true}
square: normal
validator: validate.py
feedback: full
stress: ../pick.py {seed} 1:39:2

samples:
  - input: 3
    answer: |
      8 1 6
      3 5 7
      4 9 2

# The tests are the files in tests/: one for each legal order.

solutions:
  ../../reference/noip2015-magic/siamese.c: AC
  ../../reference/noip2015-magic/siamese.cpp: AC
  ../../reference/noip2015-magic/siamese.py: AC
  ../../reference/noip2015-magic/siamese.pypy: AC
  ../../reference/noip2015-magic/Siamese.java: AC
  ../../reference/noip2015-magic/siamese.pas: AC
  ../../reference/noip2015-magic/siamese.rs: AC
  ../../reference/noip2015-magic/siamese.go: AC
  ../../reference/noip2015-magic/siamese.js: AC
  ../../reference/noip2015-magic/four_cases.cpp: AC
  ../../reference/noip2015-magic/wrong_at_1.c: {N=1: WA, others: AC}
  ../../reference/noip2015-magic/array_too_small.c: {N=39: WA, others: AC}
  ../../reference/noip2015-magic/transposed.c: {N=1: AC, others: WA}
  ../../reference/noip2015-magic/starts_in_corner.c: {N=1: AC, others: WA}
  ../../reference/noip2015-magic/looks_before_wrapping.c: {N=1: AC, others: WA}
  ../../reference/noip2015-magic/negative_row.py: {N=1: AC, others: RE}
