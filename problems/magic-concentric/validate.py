"""One line: an order from 3 to 100."""

import re
import sys

line = re.fullmatch(rb"([1-9]\d{0,2})\n", sys.stdin.buffer.read())
if not line:
    sys.exit("The input must be one line with the order, from 3 to 100.")
n = int(line[1])
if not 3 <= n <= 100:
    sys.exit(f"The order must be from 3 to 100, not {n}.")
