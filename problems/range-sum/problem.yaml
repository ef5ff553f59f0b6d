format: 1
title: {en: Range Sums, zh: 区间和}
statement: {en: statement.en.md, zh: statement.zh.md}
time: 1s
memory: 256MB
validator: validate.py {subtask}
answers_from: ../../reference/range-sum/prefix_sums.py
feedback: full
stress: generate.py 10 10 1000000000 any {seed}

samples:
  - input: |
      5 3
      3 1 4 1 5
      1 5
      2 3
      4 4
    answer: |
      14
      5
      1

# generate.py takes: n, q, the largest value, the kind of ranges, the seed.
subtasks:
  - name: small
    points: 30
    tests:
      - {name: one number, input: "1 1\n0\n1 1", answer: 0}
      - {name: small values, generate: "generate.py 1000 1000 1000 any {seed}", count: 3}
  - name: big-values
    points: 30
    requires: [small]
    tests:
      - {name: big values, generate: "generate.py 1000 1000 1000000000 any {seed}", count: 2}
  - name: large
    points: 40
    requires: [small, big-values]
    tests:
      - {name: short ranges, generate: "generate.py 200000 20000 1000000000 short {seed}"}
      - {name: long ranges, generate: "generate.py 200000 200000 1000000000 long {seed}"}

solutions:
  ../../reference/range-sum/prefix_sums.c: AC
  ../../reference/range-sum/prefix_sums.py: AC
  ../../reference/range-sum/adds_each_range.c: {long ranges: TLE, others: AC, score: 60}
  ../../reference/range-sum/overflow.c: {small: AC, big-values: WA, score: 30}
