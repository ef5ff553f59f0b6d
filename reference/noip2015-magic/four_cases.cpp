// The Siamese method as the contest states it, in four cases, on the contest's named files.
// It prints a space after every number, the last one too, which the NOIP rule allows.
#include <cstdio>

static int square[40][40];  // rows and columns count from 1

int main() {
    if (!std::freopen("magic.in", "r", stdin)) return 1;
    if (!std::freopen("magic.out", "w", stdout)) return 1;
    int n;
    if (std::scanf("%d", &n) != 1) return 1;

    int row = 1, column = (n + 1) / 2;
    square[row][column] = 1;
    for (int number = 2; number <= n * n; ++number) {
        if (row == 1 && column == n) {  // the top right corner
            ++row;
        } else if (row == 1) {  // the rest of the top row
            row = n;
            ++column;
        } else if (column == n) {  // the rest of the last column
            --row;
            column = 1;
        } else if (square[row - 1][column + 1] == 0) {  // elsewhere, and up and right is free
            --row;
            ++column;
        } else {  // elsewhere, and it is taken
            ++row;
        }
        square[row][column] = number;
    }

    for (int i = 1; i <= n; ++i) {
        for (int j = 1; j <= n; ++j) std::printf("%d ", square[i][j]);
        std::printf("\n");
    }
}
