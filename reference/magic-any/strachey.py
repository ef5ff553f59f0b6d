"""Orders 4k+2 only. Strachey's method.

Fill the quarters with four copies of an odd magic square, each raised to a range of its own. The
columns are then right. Swapping cells between the upper and lower halves keeps them so, and mends
the rows and the diagonals.
"""

QUARTER_RANKS = ((0, 2), (3, 1))


def siamese_number(n: int, row: int, column: int) -> int:
    return (row + column + (n + 1) // 2) % n * n + (row + 2 * column + 1) % n + 1


def strachey(n: int) -> list[list[int]]:
    half, k = n // 2, n // 4
    square = [
        [
            siamese_number(half, row % half, column % half)
            + QUARTER_RANKS[row // half][column // half] * half * half
            for column in range(n)
        ]
        for row in range(n)
    ]
    for row in range(half):
        upper, lower = square[row], square[row + half]
        first = 1 if row == k else 0  # the middle row starts one column in, to mend the diagonals
        for column in [*range(first, first + k), *range(n - k + 1, n)]:
            upper[column], lower[column] = lower[column], upper[column]
    return square


if __name__ == "__main__":
    order = int(input())
    if order % 4 == 2:
        for line in strachey(order):
            print(*line)
