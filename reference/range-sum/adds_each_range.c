/* Too slow: it adds up every range afresh. O(n * q) is nearly 4e10 additions on long ranges. */
#include <stdio.h>

static long long value[200001];

int main(void) {
    int n, queries;
    if (scanf("%d %d", &n, &queries) != 2) return 1;
    for (int i = 1; i <= n; i++)
        if (scanf("%lld", &value[i]) != 1) return 1;
    while (queries--) {
        int left, right;
        if (scanf("%d %d", &left, &right) != 2) return 1;
        long long sum = 0;
        for (int i = left; i <= right; i++) sum += value[i];
        printf("%lld\n", sum);
    }
    return 0;
}
