/* Tries the act named by its first argument. Exits with 0 if it worked, and 1 if it was refused. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/shm.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/xattr.h>
#include <unistd.h>
#include <utime.h>

#define ACT(name, worked) if (strcmp(argv[1], name) == 0) return (worked) ? 0 : 1
#define MB (1L << 20)

static void *idle(void *unused) { for (;;) sleep(60); }
static void *finish(void *unused) { return NULL; }

static int threads(long count, int one_by_one) {
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, 1 << 17);
    for (pthread_t thread; count > 0; count--) {
        if (pthread_create(&thread, &small, one_by_one ? finish : idle, NULL)) return 0;
        if (one_by_one) pthread_join(thread, NULL);
    }
    return 1;
}

enum files { DISTINCT, THE_SAME, REMOVED };

static int files(long count, enum files kind) {
    for (char name[32]; count > 0; count--) {
        sprintf(name, "file-%ld", kind == DISTINCT ? count : 0);
        int file = open(name, O_WRONLY | O_CREAT | O_APPEND, 0600);
        if (file < 0 || write(file, "x", 1) != 1) return 0;
        if (kind == REMOVED) unlink(name); else close(file);
    }
    return 1;
}

/* A supervisor that only looks now and then needs a moment. */
static int is_stopped(void) {
    for (int tries = 0; tries < 6000; tries++, usleep(10000)) if (close(dup(1))) return !files(1, THE_SAME);
    return 0;
}

static int folders(long count) {
    for (; count > 0; count--) if (mkdir("inner", 0700) || chdir("inner")) return 0;
    return 1;
}

static int descriptors(long count) {
    for (; count > 0; count--) if (dup(1) < 0) return 0;
    return 1;
}

static int large_file(long megabytes) {
    signal(SIGXFSZ, SIG_IGN);
    return pwrite(open("large", O_WRONLY | O_CREAT, 0600), "x", 1, megabytes * MB) == 1;
}

static int memory(long megabytes, int kind) {
    int flags = MAP_ANONYMOUS | MAP_NORESERVE | kind;
    return mmap(NULL, megabytes * MB, PROT_READ | PROT_WRITE, flags, -1, 0) != MAP_FAILED;
}

static int reach_port(int kind, long port) {
    struct sockaddr_in address = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    int out = socket(AF_INET, kind, 0);
    return !connect(out, (void *)&address, sizeof address) && write(out, "x", 1) == 1;
}

static int reach_socket(const char *path) {
    struct sockaddr_un address = {AF_UNIX};
    strncpy(address.sun_path, path, sizeof address.sun_path - 1);
    return !connect(socket(AF_UNIX, SOCK_STREAM, 0), (void *)&address, sizeof address);
}

static int pin(pid_t pid) {
    cpu_set_t cpus;
    return !sched_getaffinity(0, sizeof cpus, &cpus) && !sched_setaffinity(pid, sizeof cpus, &cpus);
}

static int child(void) {
    pid_t pid = fork();
    if (pid == 0) _exit(0);
    return pid > 0;
}

static int shared_segment(void) {
    int segment = shmget(IPC_PRIVATE, 4096, 0600);
    return segment >= 0 && !shmctl(segment, IPC_RMID, NULL);
}

/* Outstays its parent, with a child if it may have one. Closes its output once it is ready. */
static int linger(void) {
    if (fork() == 0) setsid();
    pid_t parent = getppid();
    close(1);
    while (getppid() == parent) usleep(20000);
    sleep(1);
    return fprintf(stderr, "survived\n");
}

static int break_free(void) {
    char path[32];
    for (int descriptor = 100; descriptor < 1024; descriptor++) {
        sprintf(path, "/proc/self/fd/%d", descriptor);
        open(path, O_WRONLY | O_NONBLOCK);
        int copy = dup(descriptor);
        fcntl(copy, F_SETFL, 0);
        close(copy);
        dup2(0, descriptor);
        close(descriptor);
    }
    return linger();
}

int main(int argc, char **argv) {
    const char *text = argc > 2 ? argv[2] : "";
    long number = atol(text);
    struct rlimit none = {0, 0}, second = {1, 1};
    char ring[120] = {0};

    ACT("read", open(text, O_RDONLY) >= 0);
    ACT("list", opendir(text));
    ACT("write", open(text, O_WRONLY | O_CREAT | O_APPEND, 0600) >= 0);
    ACT("truncate", !truncate(text, 0));
    ACT("open-truncating", open(text, O_RDONLY | O_TRUNC) >= 0);
    ACT("remove", !unlink(text));
    ACT("move", !rename(text, "moved"));
    ACT("link", !link(text, "linked"));
    ACT("symlink", !symlink(text, "pointer"));
    ACT("chmod", !chmod(text, 0666));
    ACT("chown", !chown(text, geteuid(), -1));
    ACT("utime", !utime(text, NULL));
    ACT("xattr", !setxattr(text, "user.probe", "x", 1, 0));
    ACT("descriptor", write(number, "x", 1) == 1);
    ACT("variable", getenv(text));
    ACT("tcp", reach_port(SOCK_STREAM, number));
    ACT("udp", reach_port(SOCK_DGRAM, number));
    ACT("unix", reach_socket(text));
    ACT("kill", !kill(number, SIGCONT));
    ACT("tgkill", !syscall(SYS_tgkill, number, number, SIGCONT));
    ACT("aim-signals", !fcntl(1, F_SETOWN, (int)number));
    ACT("prlimit", !prlimit(number, RLIMIT_CORE, &none, NULL));
    ACT("renice", !setpriority(PRIO_PROCESS, number, 19));
    ACT("pin", pin(number));
    ACT("ptrace", !ptrace(PTRACE_SEIZE, number, 0, 0));
    ACT("fork", child());
    ACT("setpgid", !setpgid(0, 0));
    ACT("memfd", memfd_create("probe", 0) >= 0);
    ACT("shm", shared_segment());
    ACT("io_uring", syscall(SYS_io_uring_setup, 1, ring) >= 0);
    ACT("keyring", syscall(SYS_add_key, "user", "probe", "x", 1, -2 /* its own */) >= 0);
    ACT("memory", memory(number, MAP_PRIVATE));
    ACT("shared-memory", memory(number, MAP_SHARED));
    ACT("stack-memory", memory(number, MAP_PRIVATE | MAP_GROWSDOWN));
    ACT("threads", threads(number, 0));
    ACT("threads-in-turn", threads(number, 1));
    ACT("files", files(number, DISTINCT));
    ACT("be-stopped-after-files", (files(number, DISTINCT), is_stopped()));
    ACT("reopened-file", files(number, THE_SAME));
    ACT("removed-files", files(number, REMOVED));
    ACT("unnamed-file", open(".", O_TMPFILE | O_WRONLY, 0600) >= 0);
    ACT("folders", folders(number));
    ACT("closed-folder", !mkdir("closed", 0300) && !rmdir("closed"));
    ACT("large-file", large_file(number));
    ACT("descriptors", descriptors(number));
    ACT("kill-itself", !raise(SIGKILL) || !kill(getpid(), SIGKILL));
    ACT("limit-own-cpu", !setrlimit(RLIMIT_CPU, &second));
    ACT("linger", linger());
    ACT("break-free", break_free());
    return 2;
}
