"""Pandiagonal squares, for orders coprime to 6 and for multiples of 4.

Each cell gets two digits in base n. One pattern gives the high digit, and its transpose the low
digit. Each pattern has equal sums on every line, and no two cells get the same pair of digits.
"""


def knight_digit(n: int, row: int, column: int) -> int:
    """Along any line this steps by 1, 2 or 3, so it meets every digit if n is coprime to 6."""
    return (row + 2 * column) % n


def paired_digit(n: int, row: int, column: int) -> int:
    """Digits n/2 columns apart sum to n - 1, and so do digits one above the other."""
    half = n // 2
    digit = column if column < half else n - 1 - (column - half)
    return digit if row % 2 == 0 else n - 1 - digit


def pandiagonal(n: int) -> list[list[int]]:
    digit = paired_digit if n % 4 == 0 else knight_digit
    return [
        [digit(n, row, column) * n + digit(n, column, row) + 1 for column in range(n)]
        for row in range(n)
    ]


if __name__ == "__main__":
    for line in pandiagonal(int(input())):
        print(*line)
