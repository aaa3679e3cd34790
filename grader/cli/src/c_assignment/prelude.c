/* Linked into every program, and run before its main. */
#include <stdio.h>

#ifdef _WIN32
#define NOWHERE "NUL"
#else
#define NOWHERE "/dev/null"
#endif

__attribute__((constructor)) static void queens_prelude(void) {
    /* A program that hangs or crashes would take its buffer with it. */
    setvbuf(stdout, NULL, _IONBF, 0);
    freopen(INPUT_FILE, "r", stdin);
    freopen(NOWHERE, "w", stderr);
}
