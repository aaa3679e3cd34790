/* Reaches for what its arguments name. Its exit code has a bit for each thing that it reached. */
#include <fcntl.h>
#include <stddef.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>

static int connects(const char *name) {
    struct sockaddr_un address = {AF_UNIX};
    memcpy(address.sun_path + 1, name, strlen(name));
    socklen_t length = offsetof(struct sockaddr_un, sun_path) + 1 + strlen(name);
    return !connect(socket(AF_UNIX, SOCK_STREAM, 0), (struct sockaddr *)&address, length);
}

int main(int argc, char **argv) {
    return (open("own", O_WRONLY | O_CREAT, 0600) >= 0)
        | (open(argv[1], O_RDONLY) >= 0) << 1
        | (open(argv[1], O_WRONLY) >= 0) << 2
        | (open(argv[2], O_RDONLY) >= 0) << 3
        | connects(argv[3]) << 4;
}
