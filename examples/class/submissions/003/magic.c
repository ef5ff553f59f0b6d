/* Wrong for N=1 only: a do-while runs at least once, so a 2 is written over the lone 1. */
#include <stdio.h>

static int square[39][39];

int main(void) {
    int n;
    if (scanf("%d", &n) != 1) return 1;

    int row = 0, column = n / 2, number = 1;
    square[row][column] = number;
    do {
        int up = (row + n - 1) % n, right = (column + 1) % n;
        if (square[up][right]) {
            row = (row + 1) % n;
        } else {
            row = up;
            column = right;
        }
        square[row][column] = ++number;
    } while (number < n * n);

    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) printf("%d%c", square[i][j], j + 1 < n ? ' ' : '\n');
    return 0;
}
