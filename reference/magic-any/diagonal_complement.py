"""Orders 4k only. The diagonal complement method.

Write 1 to n*n in reading order and cut the square into 4 by 4 blocks. On both diagonals of every
block, replace x with n*n + 1 - x. That changes half of each row and column, and evens them out.
"""


def diagonal_complement(n: int) -> list[list[int]]:
    def number(row: int, column: int) -> int:
        natural = row * n + column + 1
        on_diagonal = row % 4 == column % 4 or row % 4 + column % 4 == 3
        return n * n + 1 - natural if on_diagonal else natural

    return [[number(row, column) for column in range(n)] for row in range(n)]


if __name__ == "__main__":
    order = int(input())
    if order % 4 == 0:
        for line in diagonal_complement(order):
            print(*line)
