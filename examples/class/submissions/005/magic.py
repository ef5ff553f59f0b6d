"""Wrong: the row never wraps. Python's negative indices hide that until the row passes -n."""

n = int(input())
square = [[0] * n for _ in range(n)]
row, column = 0, n // 2
for number in range(1, n * n + 1):
    square[row][column] = number
    up, right = row - 1, (column + 1) % n
    if square[up][right]:
        row += 1
    else:
        row, column = up, right
for line in square:
    print(*line)
