"""Integers, of which the last and only the last is odd and at least 3."""

import re
import sys

text = sys.stdin.buffer.read()
if not re.fullmatch(rb"((0|-?[1-9]\d?)[ \n])+", text) or not text.endswith(b"\n"):
    sys.exit("The input must be integers from -99 to 99, one space or line end apart.")
*refused, order = map(int, text.split())
if len(refused) > 19:
    sys.exit("There may be at most 20 integers.")
if any(n >= 3 and n % 2 == 1 for n in refused):
    sys.exit("Nothing may follow the first legal order.")
if order not in range(3, 40, 2):
    sys.exit(f"The last integer must be odd and from 3 to 39, not {order}.")
