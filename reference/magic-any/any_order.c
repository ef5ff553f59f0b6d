/* Every order, by three methods: Siamese for odd, diagonal complement for 4k, LUX for 4k+2.
 * Each gives a cell's number directly, so no array is needed. The Python files explain them. */
#include <stdio.h>

static int siamese(int n, int row, int column) {
    return (row + column + (n + 1) / 2) % n * n + (row + 2 * column + 1) % n + 1;
}

static int diagonal_complement(int n, int row, int column) {
    int natural = row * n + column + 1;
    int on_diagonal = row % 4 == column % 4 || row % 4 + column % 4 == 3;
    return on_diagonal ? n * n + 1 - natural : natural;
}

static int lux(int n, int row, int column) {
    enum { L, U, X };
    static const int shapes[3][2][2] = {{{4, 1}, {2, 3}}, {{1, 4}, {2, 3}}, {{1, 4}, {3, 2}}};
    int k = n / 4, i = row / 2, j = column / 2;
    int shape = i <= k ? L : i == k + 1 ? U : X;
    if (j == k && i == k) shape = U;
    if (j == k && i == k + 1) shape = L;
    return 4 * (siamese(n / 2, i, j) - 1) + shapes[shape][row % 2][column % 2];
}

static int number(int n, int row, int column) {
    if (n % 2 == 1) return siamese(n, row, column);
    if (n % 4 == 0) return diagonal_complement(n, row, column);
    return lux(n, row, column);
}

int main(void) {
    int n;
    if (scanf("%d", &n) != 1) return 1;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) printf("%d%c", number(n, i, j), j + 1 < n ? ' ' : '\n');
    return 0;
}
