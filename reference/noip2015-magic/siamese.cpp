// The Siamese method: go up and right, wrapping at the edges; if that cell is taken, go down.
#include <cstdio>

constexpr int max_order = 39;
static int square[max_order][max_order];

int main() {
    int n;
    if (std::scanf("%d", &n) != 1) return 1;

    int row = 0, column = n / 2;
    for (int number = 1; number <= n * n; ++number) {
        square[row][column] = number;
        const int up = (row + n - 1) % n;  // adding n keeps the remainder from going negative
        const int right = (column + 1) % n;
        if (square[up][right] != 0) {
            ++row;
        } else {
            row = up;
            column = right;
        }
    }

    for (int i = 0; i < n; ++i)
        for (int j = 0; j < n; ++j) std::printf("%d%c", square[i][j], j + 1 < n ? ' ' : '\n');
}
