"""Each row is the row above, rotated left to begin with its m-th number."""


def cyclic_shift(n: int, m: int) -> list[list[int]]:
    return [[(row * (m - 1) + column) % n + 1 for column in range(n)] for row in range(n)]


def count_bad_lines(square: list[list[int]]) -> int:
    n = len(square)
    diagonal = [square[i][i] for i in range(n)]
    anti_diagonal = [square[i][n - 1 - i] for i in range(n)]
    lines = [*square, *zip(*square, strict=True), diagonal, anti_diagonal]
    return sum(sum(line) != n * (n + 1) // 2 for line in lines)


if __name__ == "__main__":
    result = cyclic_shift(*map(int, input().split()))
    for numbers in result:
        print(*numbers)
    print(count_bad_lines(result))
