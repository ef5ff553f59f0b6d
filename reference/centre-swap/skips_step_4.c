/* Wrong for orders 4k+3: it treats all odd orders alike, and leaves out the last repair. */
#include <stdio.h>

static int n, square[101][101]; /* rows and columns count from 1 */

static int natural(int i, int j) { return (i - 1) * n + j; }

static void swap(int i, int j, int other_i, int other_j) {
    int kept = square[i][j];
    square[i][j] = square[other_i][other_j];
    square[other_i][other_j] = kept;
}

int main(void) {
    int method;
    if (scanf("%d %d", &n, &method) != 2) return 1;
    int a = n / 2, b = a + 1, v = n + 1;

    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= n; j++) square[i][j] = natural(i, j);

    for (int i = 1; i <= a; i++)
        for (int j = 1; j <= a; j++)
            if ((i + j) % 2 == method - 1) {
                swap(i, j, v - i, v - j);
                swap(i, v - j, v - i, j);
            }

    if (n % 4 == 2) {
        for (int i = 2; i < a; i++) {
            swap(i, a, v - i, a);
            swap(b, i, b, v - i);
        }
        swap(1, a, 1, b);
        swap(a, 1, b, 1);
        swap(1, 3, n, 3);
        swap(3, 1, 3, n);
    }

    if (n % 2 == 1)
        for (int t = 1; t <= n; t++) {
            int s = method == 1 ? v - t : t;
            square[s][b] = natural(t, v - t);
            square[s][v - s] = natural(t, b);
            square[b][s] = natural(t, t);
            square[s][s] = natural(b, t);
        }

    for (int i = 1; i <= n; i++) {
        for (int j = 1; j <= n; j++) printf("%6d", square[i][j]);
        printf("\n");
    }
    return 0;
}
