"""Odd orders only. The Siamese method, as a formula for each cell.

The walk lays down n runs of n numbers, each along a broken diagonal. So a cell's number has two
digits in base n: which run passes through the cell, and how far along that run the cell lies.
"""


def siamese(n: int) -> list[list[int]]:
    def number(row: int, column: int) -> int:
        run = (row + column + (n + 1) // 2) % n
        step = (row + 2 * column + 1) % n
        return run * n + step + 1

    return [[number(row, column) for column in range(n)] for row in range(n)]


if __name__ == "__main__":
    order = int(input())
    if order % 2 == 1:
        for line in siamese(order):
            print(*line)
