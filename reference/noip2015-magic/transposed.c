/* Wrong: it prints columns as rows. The result is magic, but is not the square asked for. */
#include <stdio.h>

static int square[39][39];

int main(void) {
    int n;
    if (scanf("%d", &n) != 1) return 1;

    int row = 0, column = n / 2;
    for (int number = 1; number <= n * n; number++) {
        square[row][column] = number;
        int up = (row + n - 1) % n, right = (column + 1) % n;
        if (square[up][right]) {
            row++;
        } else {
            row = up;
            column = right;
        }
    }

    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) printf("%d%c", square[j][i], j + 1 < n ? ' ' : '\n');
    return 0;
}
