"""One line: an order from 8 to 100, and the method, 1 or 2."""

import re
import sys

line = re.fullmatch(rb"([1-9]\d{0,2}) [12]\n", sys.stdin.buffer.read())
if not line:
    sys.exit("The input must be one line with the order and the method, 1 or 2.")
n = int(line[1])
if not 8 <= n <= 100:
    sys.exit(f"The order must be from 8 to 100, not {n}.")
