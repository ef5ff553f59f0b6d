"""Checks the layout and the bounds. The argument is the subtask, if there is one."""

import re
import sys

SUBTASK_BOUNDS = {"small": (1000, 1000), "big-values": (1000, 10**9)}  # n and q; the values
NUMBERS = re.compile(rb"(?:0|[1-9]\d{0,9})(?: (?:0|[1-9]\d{0,9}))*\n")

longest, largest = SUBTASK_BOUNDS.get("".join(sys.argv[1:]), (200_000, 10**9))


def read(what: str, count: int, low: int, high: int) -> list[int]:
    line = sys.stdin.buffer.readline()
    numbers = list(map(int, line.split())) if NUMBERS.fullmatch(line) else []
    if len(numbers) != count or min(numbers) < low or max(numbers) > high:
        sys.exit(f"{what} must be {count} integers from {low} to {high}, one space apart.")
    return numbers


n, queries = read("The first line", 2, 1, longest)
read("The second line", n, 0, largest)
for query in range(1, queries + 1):
    left, right = read(f"Query {query}", 2, 1, n)
    if left > right:
        sys.exit(f"Query {query} ends before it begins.")
if sys.stdin.buffer.read(1):
    sys.exit("Nothing may follow the last query.")
