"""Wrong when the anti-diagonal is bad: it checks only 2n+1 of the 2n+2 lines."""

n, m = map(int, input().split())
square = [[(row * (m - 1) + column) % n + 1 for column in range(n)] for row in range(n)]
for numbers in square:
    print(*numbers)
lines = [*square, *zip(*square, strict=True), [square[i][i] for i in range(n)]]
print(sum(sum(line) != n * (n + 1) // 2 for line in lines))
