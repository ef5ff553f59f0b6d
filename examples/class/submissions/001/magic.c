/* The Siamese method: go up and right, wrapping at the edges; if that cell is taken, go down. */
#include <stdio.h>

#define MAX_ORDER 39

static int square[MAX_ORDER][MAX_ORDER];

int main(void) {
    int n;
    if (scanf("%d", &n) != 1) return 1;

    int row = 0, column = n / 2;
    for (int number = 1; number <= n * n; number++) {
        square[row][column] = number;
        int up = (row + n - 1) % n; /* adding n keeps the remainder from going negative */
        int right = (column + 1) % n;
        if (square[up][right]) {
            row++;
        } else {
            row = up;
            column = right;
        }
    }

    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) printf("%d%c", square[i][j], j + 1 < n ? ' ' : '\n');
    return 0;
}
