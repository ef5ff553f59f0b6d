"""The Siamese method: go up and right, wrapping at the edges; if that cell is taken, go down."""


def siamese(n: int) -> list[list[int]]:
    square = [[0] * n for _ in range(n)]
    row, column = 0, n // 2
    for number in range(1, n * n + 1):
        square[row][column] = number
        up, right = (row - 1) % n, (column + 1) % n
        if square[up][right]:
            row += 1
        else:
            row, column = up, right
    return square


if __name__ == "__main__":
    for line in siamese(int(input("Please enter N: "))):
        print(*line)
