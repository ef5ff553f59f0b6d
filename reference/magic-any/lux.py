"""Orders 4k+2 only, though some tutorials offer it for 4k. Conway's LUX method.

Each cell of a magic square of order 2k+1 grows into a 2 by 2 block of four consecutive numbers,
written in the shape of an L, a U or an X. There are k+1 rows of L, one of U and k-1 of X.
"""

L = ((4, 1), (2, 3))
U = ((1, 4), (2, 3))
X = ((1, 4), (3, 2))


def siamese_number(n: int, row: int, column: int) -> int:
    return (row + column + (n + 1) // 2) % n * n + (row + 2 * column + 1) % n + 1


def lux(n: int) -> list[list[int]]:
    half, k = n // 2, n // 4
    shapes = [[shape] * half for shape in [L] * (k + 1) + [U] + [X] * (k - 1)]
    shapes[k][k], shapes[k + 1][k] = U, L  # this exchange mends the diagonals

    def number(row: int, column: int) -> int:
        block = siamese_number(half, row // 2, column // 2)
        return 4 * (block - 1) + shapes[row // 2][column // 2][row % 2][column % 2]

    return [[number(row, column) for column in range(n)] for row in range(n)]


if __name__ == "__main__":
    order = int(input())
    if order % 4 == 2:
        for line in lux(order):
            print(*line)
