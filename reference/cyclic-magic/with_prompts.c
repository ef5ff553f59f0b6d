/* The cyclic method in classroom style: prompts, columns three wide, and the outcome in Chinese. */
#include <stdio.h>

static int square[39][39];

static int is_magic(int n) {
    int target = n * (n + 1) / 2, diagonal = 0, anti_diagonal = 0;
    for (int i = 0; i < n; i++) {
        int row = 0, column = 0;
        for (int j = 0; j < n; j++) {
            row += square[i][j];
            column += square[j][i];
        }
        if (row != target || column != target) return 0;
        diagonal += square[i][i];
        anti_diagonal += square[i][n - 1 - i];
    }
    return diagonal == target && anti_diagonal == target;
}

int main(void) {
    int n;
    printf("请输入 n：");
    for (;;) {
        if (scanf("%d", &n) != 1) return 1;
        if (n >= 3 && n % 2 == 1) break;
        printf("输入错误，请重新输入：");
    }

    for (int j = 0; j < n; j++) square[0][j] = j + 1;
    for (int i = 1; i < n; i++)
        for (int j = 0; j < n; j++) square[i][j] = square[i - 1][(j + n / 2) % n];

    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) printf("%3d", square[i][j]);
        printf("\n");
    }
    puts(is_magic(n) ? "成功" : "失败");
    return 0;
}
