/* Wrong for N=39 only: a row has room for 38 numbers, so its last cell is the next row's first.
 *
 * With `int square[38][38]` that would be undefined behaviour, and anything could happen. This
 * program does the same index arithmetic inside a roomy array, so it fails alike everywhere. */
#include <stdio.h>

#define WIDTH 38
#define SQUARE(row, column) cells[(row) * WIDTH + (column)]

static int cells[64 * WIDTH];

int main(void) {
    int n;
    if (scanf("%d", &n) != 1) return 1;

    int row = 0, column = n / 2;
    for (int number = 1; number <= n * n; number++) {
        SQUARE(row, column) = number;
        int up = (row + n - 1) % n, right = (column + 1) % n;
        if (SQUARE(up, right)) {
            row = (row + 1) % n;
        } else {
            row = up;
            column = right;
        }
    }

    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) printf("%d%c", SQUARE(i, j), j + 1 < n ? ' ' : '\n');
    return 0;
}
