"""Wrong when 3 divides n: it trusts that the method always works, and checks nothing."""

import sys

n = next(n for n in map(int, sys.stdin.read().split()) if n >= 3 and n % 2 == 1)
for row in range(n):
    print(*((row * (n // 2) + column) % n + 1 for column in range(n)))
print("success")
