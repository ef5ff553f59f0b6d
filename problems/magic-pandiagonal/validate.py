"""One line: an order from 1 to 100 that is coprime to 6 or a multiple of 4."""

import math
import re
import sys

line = re.fullmatch(rb"([1-9]\d?|100)\n", sys.stdin.buffer.read())
if not line:
    sys.exit("The input must be one line with the order, from 1 to 100.")
n = int(line[1])
if math.gcd(n, 6) != 1 and n % 4 != 0:
    sys.exit(f"The order must be coprime to 6 or a multiple of 4, not {n}.")
