/* Wrong: 1 goes in the top left corner. Rows and columns still add up, but a diagonal does not. */
#include <stdio.h>

static int square[39][39];

int main(void) {
    int n;
    if (scanf("%d", &n) != 1) return 1;

    int row = 0, column = 0;
    for (int number = 1; number <= n * n; number++) {
        square[row][column] = number;
        int up = (row + n - 1) % n, right = (column + 1) % n;
        if (square[up][right]) {
            row = (row + 1) % n;
        } else {
            row = up;
            column = right;
        }
    }

    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) printf("%d%c", square[i][j], j + 1 < n ? ' ' : '\n');
    return 0;
}
