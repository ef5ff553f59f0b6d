/* Wrong: the first question stays in the buffer, so each side waits for the other for ever.
 * It passes n=1, which needs no question, because ending the program flushes. */
#include <stdio.h>

int main(void) {
    int low = 1, high;
    if (scanf("%d", &high) != 1) return 1;
    while (low < high) {
        int middle = low + (high - low) / 2;
        printf("? %d\n", middle);
        char reply;
        if (scanf(" %c", &reply) != 1) return 1;
        if (reply == '<') high = middle - 1;
        else if (reply == '>') low = middle + 1;
        else low = high = middle;
    }
    printf("! %d\n", low);
    return 0;
}
