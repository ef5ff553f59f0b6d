"""One line: n and m, with 1 <= m <= n <= 100."""

import re
import sys

line = re.fullmatch(rb"([1-9]\d{0,2}) ([1-9]\d{0,2})\n", sys.stdin.buffer.read())
if not line:
    sys.exit("The input must be one line with n and m, each from 1 to 100.")
n, m = map(int, line.groups())
if not m <= n <= 100:
    sys.exit(f"1 <= m <= n <= 100 must hold, but n is {n} and m is {m}.")
