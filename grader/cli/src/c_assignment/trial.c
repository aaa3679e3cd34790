/* Shows that the compiler, its headers and its libraries work, and that input arrives. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int size = 0;
    scanf("%d", &size);
    printf("%.0f", pow(size, 2));
    return EXIT_SUCCESS;
}
