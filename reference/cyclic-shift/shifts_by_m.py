"""Wrong: beginning with the m-th number is a rotation by m - 1 places, and this rotates by m."""

n, m = map(int, input().split())
square = [[(row * m + column) % n + 1 for column in range(n)] for row in range(n)]
for numbers in square:
    print(*numbers)
diagonals = [square[i][i] for i in range(n)], [square[i][n - 1 - i] for i in range(n)]
lines = [*square, *zip(*square, strict=True), *diagonals]
print(sum(sum(line) != n * (n + 1) // 2 for line in lines))
