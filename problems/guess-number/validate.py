"""One line: n and the secret, with 1 <= secret <= n <= 10^9."""

import re
import sys

line = re.fullmatch(rb"([1-9]\d{0,9}) ([1-9]\d{0,9})\n", sys.stdin.buffer.read())
if not line:
    sys.exit("The input must be one line with n and the secret, each from 1 to 10^9.")
n, secret = map(int, line.groups())
if not secret <= n <= 10**9:
    sys.exit(f"secret <= n <= 10^9 must hold, but n is {n} and the secret is {secret}.")
