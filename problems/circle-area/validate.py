"""One line: a radius from 0.001 to 10000, with at most three decimals."""

import re
import sys

text = sys.stdin.buffer.read()
if not re.fullmatch(rb"(0|[1-9]\d{0,4})(\.\d{1,3})?\n", text):
    sys.exit("The input must be one line with the radius, with at most three decimals.")
if not 0 < float(text) <= 10000:
    sys.exit("The radius must be from 0.001 to 10000.")
