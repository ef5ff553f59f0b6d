"""Wrong when 3 divides n: the cyclic method then puts only multiples of 3 on the anti-diagonal."""

n = int(input())
for row in range(n):
    print(*((row * (n // 2) + column) % n + 1 for column in range(n)))
