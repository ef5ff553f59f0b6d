"""Prefix sums: a range's sum is the difference of two running totals. O(n + q)."""

import sys
from itertools import accumulate

input()  # n and q: the lines that follow tell both
total = [0, *accumulate(map(int, input().split()))]
ends = list(map(int, sys.stdin.read().split()))
ranges = zip(ends[::2], ends[1::2], strict=True)
print("\n".join(str(total[right] - total[left - 1]) for left, right in ranges))
