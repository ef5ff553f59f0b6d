"""One line: an order from 1 to 1000, never 2. The argument is the subtask, if there is one."""

import re
import sys

SUBTASK_ORDERS = {"odd": range(1, 101, 2), "4k": range(4, 101, 4), "4k+2": range(6, 101, 4)}

line = re.fullmatch(rb"([1-9]\d{0,3})\n", sys.stdin.buffer.read())
if not line:
    sys.exit("The input must be one line with the order, from 1 to 1000.")
n = int(line[1])
if n > 1000 or n == 2:
    sys.exit(f"The order must be at most 1000 and other than 2, not {n}.")
subtask = "".join(sys.argv[1:])
if subtask in SUBTASK_ORDERS and n not in SUBTASK_ORDERS[subtask]:
    sys.exit(f"Order {n} does not belong in subtask {subtask}.")
