/* Wrong when the first number is not a legal order: it gives up where it should read again. */
#include <stdio.h>

int main(void) {
    int n;
    if (scanf("%d", &n) != 1 || n < 3 || n % 2 == 0) return 0;

    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            printf("%d%c", (i * (n / 2) + j) % n + 1, j + 1 < n ? ' ' : '\n');
    puts(n % 3 ? "success" : "failure"); /* the problem's notes say why 3 decides */
    return 0;
}
