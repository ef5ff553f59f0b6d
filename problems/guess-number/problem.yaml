format: 1
title: {en: Guess the Number, zh: 猜数}
statement: {en: statement.en.md, zh: statement.zh.md}
time: 500ms
memory: 128MB
interactor: {program: interact.py, protocol: kattis}
validator: validate.py
feedback: full
stress: ../pick.py {seed} 1000:1000000000 1:1000

# An input is n and the secret. Only the interactor reads it.
samples:
  - {input: 10 7}

tests:
  - {name: n=1, input: 1 1}
  - {name: n=1000, input: 1000 1000}
  - {name: n=1000000000, input: 1000000000 271828182}

solutions:
  ../../reference/guess-number/binary_search.py: AC
  ../../reference/guess-number/binary_search.c: AC
  ../../reference/guess-number/too_many_guesses.py: {n=1: AC, others: WA}
  ../../reference/guess-number/forgets_to_flush.c: {n=1: AC, others: TLE}
