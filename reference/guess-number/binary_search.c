/* Binary search: each question halves the range, and 2^30 is more than 10^9. */
#include <stdio.h>

int main(void) {
    int low = 1, high;
    if (scanf("%d", &high) != 1) return 1;
    while (low < high) {
        int middle = low + (high - low) / 2;
        printf("? %d\n", middle);
        fflush(stdout); /* output to a pipe waits in a buffer until it is flushed */
        char reply;
        if (scanf(" %c", &reply) != 1) return 1;
        if (reply == '<') high = middle - 1;
        else if (reply == '>') low = middle + 1;
        else low = high = middle;
    }
    printf("! %d\n", low);
    return 0;
}
