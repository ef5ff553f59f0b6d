/* Wrong: each row is rotated right, so it begins one place after the middle of the row above. */
#include <stdio.h>

int main(void) {
    int n;
    do {
        if (scanf("%d", &n) != 1) return 1;
    } while (n < 3 || n % 2 == 0);

    int shift = n - n / 2;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            printf("%d%c", (i * shift + j) % n + 1, j + 1 < n ? ' ' : '\n');
    puts(n % 3 ? "success" : "failure"); /* the problem's notes say why 3 decides */
    return 0;
}
