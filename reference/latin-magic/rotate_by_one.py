"""Rotate by one each row, so that the anti-diagonal holds a single number: make it the mean.

The main diagonal steps by 2, which meets every number once when n is odd.
"""


def rotate_by_one(n: int) -> list[list[int]]:
    mean = (n + 1) // 2
    return [[(row + column + mean) % n + 1 for column in range(n)] for row in range(n)]


if __name__ == "__main__":
    for line in rotate_by_one(int(input())):
        print(*line)
