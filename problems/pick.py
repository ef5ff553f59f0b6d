"""pick.py SEED RANGE...: one line with a number from each FIRST:LAST or FIRST:LAST:STEP."""

import random
import sys

random.seed(int(sys.argv[1]))
numbers = []
for typed in sys.argv[2:]:
    first, last, *step = map(int, typed.split(":"))
    numbers.append(random.choice(range(first, last + 1, *step)))
print(*numbers)
