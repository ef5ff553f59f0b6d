"""Wrong for orders 4k+2: it uses the diagonal complement on every even order."""


def number(n: int, row: int, column: int) -> int:
    if n % 2 == 1:
        return (row + column + (n + 1) // 2) % n * n + (row + 2 * column + 1) % n + 1
    natural = row * n + column + 1
    on_diagonal = row % 4 == column % 4 or row % 4 + column % 4 == 3
    return n * n + 1 - natural if on_diagonal else natural


order = int(input())
for i in range(order):
    print(*(number(order, i, j) for j in range(order)))
