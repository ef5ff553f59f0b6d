/* Wrong for big values: the totals have 32 bits. They are unsigned, since signed overflow is
 * undefined and this program must fail alike everywhere. */
#include <stdio.h>

static unsigned total[200001];

int main(void) {
    int n, queries;
    if (scanf("%d %d", &n, &queries) != 2) return 1;
    for (int i = 1; i <= n; i++) {
        if (scanf("%u", &total[i]) != 1) return 1;
        total[i] += total[i - 1];
    }
    while (queries--) {
        int left, right;
        if (scanf("%d %d", &left, &right) != 2) return 1;
        printf("%u\n", total[right] - total[left - 1]);
    }
    return 0;
}
