"""The cyclic method: each row is the row above, rotated left to begin with its middle number."""


def cyclic(n: int) -> list[list[int]]:
    middle = (n - 1) // 2
    square = [list(range(1, n + 1))]
    while len(square) < n:
        above = square[-1]
        square.append(above[middle:] + above[:middle])
    return square


def is_magic(square: list[list[int]]) -> bool:
    n = len(square)
    diagonal = [square[i][i] for i in range(n)]
    anti_diagonal = [square[i][n - 1 - i] for i in range(n)]
    lines = [*square, *zip(*square, strict=True), diagonal, anti_diagonal]
    return all(sum(line) == n * (n + 1) // 2 for line in lines)


def read_order() -> int:
    while True:
        for n in map(int, input().split()):
            if n >= 3 and n % 2 == 1:
                return n


if __name__ == "__main__":
    result = cyclic(read_order())
    for row in result:
        print(*row)
    print("success" if is_magic(result) else "failure")
