/* Wrong: it asks whether the next cell is taken before wrapping. From the top right corner it
 * sees the empty margin, then wraps to the bottom left and overwrites the number there. */
#include <stdio.h>

static int square[41][41]; /* rows and columns count from 1, with a margin all round */

int main(void) {
    int n;
    if (scanf("%d", &n) != 1) return 1;

    int row = 1, column = (n + 1) / 2;
    for (int number = 1; number <= n * n; number++) {
        square[row][column] = number;
        if (square[row - 1][column + 1]) {
            row = row % n + 1;
        } else {
            row = row == 1 ? n : row - 1;
            column = column % n + 1;
        }
    }

    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= n; j++) printf("%d%c", square[i][j], j < n ? ' ' : '\n');
    return 0;
}
