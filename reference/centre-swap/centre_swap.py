"""Centre swap (穿心对调), methods 1 and 2, for any order from 8.

In the natural square, two cells that face each other across the centre sum to n*n + 1. Swapping
half of those pairs, in a chequered pattern, evens out the rows and columns. Orders that 4 does not
divide then need a few repairs. Rows and columns count from 1, as in the statement.
"""

Cell = tuple[int, int]


def centre_swap(n: int, method: int) -> list[list[int]]:
    a, b, v = n // 2, n // 2 + 1, n + 1
    indices = range(1, n + 1)
    natural = {(i, j): (i - 1) * n + j for i in indices for j in indices}
    square = natural.copy()

    def swap(one: Cell, other: Cell) -> None:
        square[one], square[other] = square[other], square[one]

    parity = 0 if method == 1 else 1
    for i in range(1, a + 1):
        for j in range(1, a + 1):
            if (i + j) % 2 == parity:
                swap((i, j), (v - i, v - j))
                swap((i, v - j), (v - i, j))

    if n % 4 == 2:
        for i in range(2, a):
            swap((i, a), (v - i, a))
            swap((b, i), (b, v - i))
        swap((1, a), (1, b))
        swap((a, 1), (b, 1))
        swap((1, 3), (n, 3))
        swap((3, 1), (3, n))

    if n % 2 == 1:  # refill the four lines through the centre (重排米字)
        for t in indices:
            s = v - t if method == 1 else t
            square[s, b] = natural[t, v - t]
            square[s, v - s] = natural[t, b]
            square[b, s] = natural[t, t]
            square[s, s] = natural[b, t]

    if n % 4 == 3:
        for i in range(1, a):
            swap((a, i), (a, v - i))
            swap((i, a), (v - i, a))
        swap((a, a), (v - a, v - a))
        swap((a, b), (v - a, b))

    return [[square[i, j] for j in indices] for i in indices]


if __name__ == "__main__":
    for row in centre_swap(*map(int, input().split())):
        print(*row)
