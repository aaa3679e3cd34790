/* Loaded into the grader, to answer its Landlock calls as another kernel would. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <stdint.h>
#include <sys/syscall.h>

long syscall(long number, long a, long b, long c, long d, long e, long f) {
    if (number == SYS_landlock_create_ruleset) {
        const uint64_t *handled = (const uint64_t *)a; /* files, network, scopes */
        if (!handled) return VERSION;
        int is_later = handled[0] >> 13 || (b > 8 && handled[1]);
        if ((VERSION == 1 && is_later) || (b > 16 && handled[2])) return errno = EINVAL, -1;
    }
    if (number == SYS_landlock_restrict_self && IS_IGNORED) return 0;
    static long (*real)(long, ...);
    if (!real) real = dlsym(RTLD_NEXT, "syscall");
    return real(number, a, b, c, d, e, f);
}
