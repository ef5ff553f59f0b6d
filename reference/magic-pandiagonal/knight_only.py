"""Wrong for multiples of 4: steps of 2 meet only half of the digits when n is even."""

n = int(input())
for row in range(n):
    print(*((row + 2 * column) % n * n + (column + 2 * row) % n + 1 for column in range(n)))
