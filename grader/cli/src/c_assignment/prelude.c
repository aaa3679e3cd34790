/* Linked into every program, and run before its main. */
#include <stdarg.h>
#include <stdio.h>

#ifdef _WIN32
#define NOWHERE "NUL"
#else
#define NOWHERE "/dev/null"

/* What Windows' C library has. They are weak, so a program's own function of the same name wins. */
__attribute__((weak)) int getch(void) { return '\n'; }
__attribute__((weak)) int getche(void) { return '\n'; }
__attribute__((weak)) int _getch(void) { return '\n'; }
__attribute__((weak)) int clrscr(void) { return 0; }
#define LIKE(name, standard) \
    __attribute__((weak)) int name(const char *format, ...) { \
        va_list rest; \
        va_start(rest, format); \
        int count = standard(format, rest); \
        va_end(rest); \
        return count; \
    }
LIKE(scanf_s, vscanf)
LIKE(printf_s, vprintf)
#endif

__attribute__((constructor)) static void queens_prelude(void) {
    /* A program that hangs or crashes would take its buffer with it. */
    setvbuf(stdout, NULL, _IONBF, 0);
    freopen(INPUT_FILE, "r", stdin);
    freopen(NOWHERE, "w", stderr);
}
