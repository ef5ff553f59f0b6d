/* Prefix sums: a range's sum is the difference of two running totals. O(n + q). */
#include <stdio.h>

static long long total[200001]; /* totals reach 2e14, far beyond 32 bits */

int main(void) {
    int n, queries;
    if (scanf("%d %d", &n, &queries) != 2) return 1;
    for (int i = 1; i <= n; i++) {
        if (scanf("%lld", &total[i]) != 1) return 1;
        total[i] += total[i - 1];
    }
    while (queries--) {
        int left, right;
        if (scanf("%d %d", &left, &right) != 2) return 1;
        printf("%lld\n", total[right] - total[left - 1]);
    }
    return 0;
}
