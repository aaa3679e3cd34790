/* Loaded into compilers. rustc moves its output out of a temporary folder, and the first version
   of Landlock moves no file between folders. It asks for a copy, as `mv` makes between disks. */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

int rename(const char *from, const char *to) {
    if (renameat(AT_FDCWD, from, AT_FDCWD, to) == 0) return 0;
    if (errno != EXDEV) return -1;
    int old = open(from, O_RDONLY), new = open(to, O_WRONLY | O_CREAT | O_TRUNC, 0644);
    char buffer[1 << 15];
    ssize_t count;
    while ((count = read(old, buffer, sizeof buffer)) > 0 && write(new, buffer, count) == count) {}
    close(old);
    return close(new) || count ? -1 : unlink(from);
}
