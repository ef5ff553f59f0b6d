"""Wrong: it rotates by one from the row 1..n, so the anti-diagonal is all n and not the mean."""

n = int(input())
for row in range(n):
    print(*((row + column) % n + 1 for column in range(n)))
