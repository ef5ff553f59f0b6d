"""Concentric squares of any order but 2, built from the core outwards.

A border of order n takes the 2n-2 smallest numbers and their complements, n*n + 1 - x, and the
square inside it moves up into the range between. Each number faces its complement across the
square, which keeps the inner rows, columns and diagonals right. What is left is to choose the top
row and the left column so that they have the magic sum. There, -x stands for the complement of x.
"""

Square = list[list[int]]
Border = tuple[int, int, list[int], list[int]]  # top left, top right, rest of top, rest of left

CORE_OF_ORDER_4 = [[16, 2, 3, 13], [5, 11, 10, 8], [9, 7, 6, 12], [4, 14, 15, 1]]


def complements(numbers: range) -> list[int]:
    return [-x for x in numbers]


def odd_border(n: int) -> Border:
    """The top row takes the odd numbers but n, and the left column takes n and the even ones."""
    top = [*complements(range(1, n - 1, 2)), *range(n + 2, 2 * n - 2, 2)]
    left = [*complements(range(2, n - 1, 2)), n, *range(n + 3, 2 * n - 1, 2)]
    return n + 1, n - 1, top, left


def even_border(n: int) -> Border:
    """Start from a border of order 4 or 6, and lengthen each side by groups that cancel out."""
    if n % 4 == 0:
        top_left, top_right, top, left, unused = 2, 3, [-1, -4], [6, -5], 7
    else:
        top_left, top_right, top, left, unused = 1, 2, [9, -3, -4, -5], [6, 10, -7, -8], 11
    for x in range(unused, 2 * n - 2, 8):
        top += [x, -(x + 1), -(x + 2), x + 3]
        left += [x + 4, -(x + 5), -(x + 6), x + 7]
    return top_left, top_right, top, left


def add_border(inner: Square) -> Square:
    n = len(inner) + 2
    top_left, top_right, top, left = odd_border(n) if n % 2 == 1 else even_border(n)

    def number(x: int) -> int:
        return x if x > 0 else n * n + 1 + x

    first = [number(x) for x in [top_left, *top, top_right]]
    last = [number(-x) for x in [top_right, *top, top_left]]  # corners face along the diagonals
    middle = [
        [number(x), *(value + 2 * n - 2 for value in row), number(-x)]
        for x, row in zip(left, inner, strict=True)
    ]
    return [first, *middle, last]


def concentric(n: int) -> Square:
    square = [[1]] if n % 2 == 1 else [row.copy() for row in CORE_OF_ORDER_4]
    while len(square) < n:
        square = add_border(square)
    return square


if __name__ == "__main__":
    for line in concentric(int(input())):
        print(*line)
