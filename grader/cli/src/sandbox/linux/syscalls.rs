//! Which system calls a confined process may make. What is not listed fails: sockets, `ptrace`,
//! `io_uring`, shared memory, keyrings, leaving the process group, changing a file's owner, times
//! or attributes, and whatever a later kernel adds.

#![allow(non_upper_case_globals, reason = "system calls keep their usual names")]

use std::os::fd::RawFd;

use libc::*;
use queens_runner::{OWN_SIGNALS, Role};

use super::filter::Arg::{Has, Is, IsNot, Lacks};
use super::filter::{OWN_PID, Syscall};

#[rustfmt::skip]
const ALWAYS: &[i64] = &[
    // Open descriptors.
    SYS_read, SYS_readv, SYS_pread64, SYS_write, SYS_writev, SYS_pwrite64, SYS_lseek, SYS_ppoll,
    SYS_dup, SYS_dup3, SYS_ftruncate, SYS_fsync, SYS_fdatasync, SYS_getdents64, SYS_pipe2,
    // Paths.
    SYS_fstat, SYS_newfstatat, SYS_statx, SYS_faccessat, SYS_readlinkat, SYS_getcwd, SYS_chdir,
    SYS_faccessat2, SYS_execve,
    // Memory.
    SYS_brk, SYS_munmap, SYS_mremap, SYS_mprotect,
    // Threads and their signals.
    SYS_futex, SYS_set_tid_address, SYS_set_robust_list, SYS_rseq, SYS_sched_yield,
    SYS_sched_getaffinity, SYS_exit, SYS_exit_group, SYS_rt_sigaction, SYS_rt_sigprocmask,
    SYS_rt_sigreturn, SYS_sigaltstack, SYS_restart_syscall,
    // Time, chance and facts about itself.
    SYS_clock_gettime, SYS_clock_getres, SYS_clock_nanosleep, SYS_nanosleep, SYS_gettimeofday,
    SYS_times, SYS_getrusage, SYS_getrandom, SYS_getpid, SYS_gettid, SYS_getppid, SYS_getuid,
    SYS_geteuid, SYS_getgid, SYS_getegid, SYS_getcpu, SYS_uname, SYS_sysinfo,
];

#[rustfmt::skip]
const COMPILER_ONLY: &[i64] = &[
    SYS_mmap, SYS_madvise, SYS_msync, SYS_wait4, SYS_waitid, SYS_socketpair,
    SYS_recvfrom, SYS_flock, SYS_fstatfs, SYS_statfs, SYS_linkat, SYS_umask,
    // GNU ld makes its output executable afterwards.
    SYS_fchmod, SYS_fchmodat,
];

// `OPENS` and `MAKES_FOLDER` pair each call with the index of its flags or mode.
cfg_select! {
    target_arch = "x86_64" => {
        #[rustfmt::skip]
        const ALWAYS_ON_THIS_ARCH: &[i64] = &[
            SYS_arch_prctl, SYS_access, SYS_stat, SYS_lstat, SYS_readlink, SYS_poll, SYS_dup2,
            SYS_time,
        ];
        const COMPILER_ON_THIS_ARCH: &[i64] = &[SYS_vfork, SYS_fork, SYS_pipe, SYS_chmod];
        const OPENS: &[(i64, u8)] = &[(SYS_openat, 2), (SYS_open, 1)];
        const MAKES_FOLDER: &[(i64, u8)] = &[(SYS_mkdirat, 2), (SYS_mkdir, 1)];
        const REMOVES: &[i64] =
            &[SYS_unlinkat, SYS_renameat, SYS_renameat2, SYS_unlink, SYS_rmdir, SYS_rename];
    }
    _ => {
        const ALWAYS_ON_THIS_ARCH: &[i64] = &[];
        const COMPILER_ON_THIS_ARCH: &[i64] = &[];
        const OPENS: &[(i64, u8)] = &[(SYS_openat, 2)];
        const MAKES_FOLDER: &[(i64, u8)] = &[(SYS_mkdirat, 2)];
        const REMOVES: &[i64] = &[SYS_unlinkat, SYS_renameat, SYS_renameat2];
    }
}

const NEW_NAMESPACES: i32 = CLONE_NEWUSER
    | CLONE_NEWNS
    | CLONE_NEWPID
    | CLONE_NEWNET
    | CLONE_NEWIPC
    | CLONE_NEWUTS
    | CLONE_NEWCGROUP;

pub fn allowed(role: Role, kill_pipe: RawFd, has_meter: bool) -> Vec<Syscall> {
    let mut calls = with_any_arguments(&[ALWAYS, ALWAYS_ON_THIS_ARCH]);
    calls.extend(on_files(kill_pipe));
    // With these, a program could hide files from a supervisor that only looks now and then.
    if has_meter || role == Role::Compile {
        calls.extend(with_any_arguments(&[REMOVES]));
        // A folder closed to its owner could be neither counted nor cleared away.
        calls.extend(MAKES_FOLDER.iter().map(|&(mkdir, mode)| (mkdir, vec![Has(mode, 0o700)])));
    }
    // `abort` signals its own process. Any other signal, such as the SIGKILL that the CPU limit
    // sends, would pass for a fault of the machine, and so escape a score of 0.
    for signal in OWN_SIGNALS {
        calls.push((SYS_tgkill, vec![Is(0, OWN_PID), Is(2, signal)]));
        calls.push((SYS_kill, vec![Is(0, OWN_PID), Is(1, signal)]));
    }
    calls.extend([
        (SYS_prlimit64, vec![Is(0, 0), IsNot(1, RLIMIT_CPU as i32)]),
        (SYS_prctl, vec![Is(0, PR_SET_NAME)]),
        (SYS_prctl, vec![Is(0, PR_GET_NAME)]),
    ]);
    match role {
        Role::Compile => {
            calls.extend(with_any_arguments(&[COMPILER_ONLY, COMPILER_ON_THIS_ARCH]));
            calls.push((SYS_clone, vec![Lacks(0, NEW_NAMESPACES | CLONE_PARENT)]));
            calls.push((SYS_fcntl, vec![IsNot(0, kill_pipe), Is(1, F_SETFL)]));
        }
        Role::Run => calls.extend([
            (SYS_clone, vec![Has(0, CLONE_THREAD | CLONE_FILES), Lacks(0, NEW_NAMESPACES)]),
            // These kinds of memory escape the limit on data.
            (SYS_mmap, vec![Lacks(3, MAP_SHARED | MAP_GROWSDOWN | MAP_HUGETLB)]),
            (SYS_madvise, vec![Is(2, MADV_DONTNEED)]),
        ]),
    }
    calls
}

fn on_files(kill_pipe: RawFd) -> Vec<Syscall> {
    let mut calls = vec![(SYS_close, vec![IsNot(0, kill_pipe)])];
    // Not `F_SETOWN`, which aims signals, nor `F_SETFL`, which would disarm the kill pipe.
    for command in [F_GETFD, F_SETFD, F_GETFL, F_DUPFD, F_DUPFD_CLOEXEC] {
        calls.push((SYS_fcntl, vec![IsNot(0, kill_pipe), Is(1, command)]));
    }
    for request in [TCGETS, TIOCGWINSZ, FIONBIO] {
        calls.push((SYS_ioctl, vec![Is(1, request as i32)]));
    }
    for &(open, flags) in OPENS {
        // A file without a name would escape the quota.
        let named = Lacks(flags, O_TMPFILE & !O_DIRECTORY);
        // Landlock lets `O_TRUNC` empty a file that is not opened for writing.
        calls.extend([
            (open, vec![named, Lacks(flags, O_TRUNC)]),
            (open, vec![named, Has(flags, O_WRONLY), Lacks(flags, O_RDWR)]),
            (open, vec![named, Has(flags, O_RDWR), Lacks(flags, O_WRONLY)]),
        ]);
    }
    calls
}

/// What a metered call may use up.
pub enum Cost {
    Thread,
    Entry,
    Removal,
}

pub fn metered() -> Vec<Syscall> {
    let mut calls = with_any_arguments(&[&[SYS_clone], REMOVES]);
    calls.extend(OPENS.iter().map(|&(open, flags)| (open, vec![Has(flags, O_CREAT)])));
    calls.extend(MAKES_FOLDER.iter().map(|&(mkdir, _)| (mkdir, Vec::new())));
    calls
}

pub fn cost(metered_call: i64) -> Cost {
    match metered_call {
        SYS_clone => Cost::Thread,
        call if REMOVES.contains(&call) => Cost::Removal,
        _ => Cost::Entry,
    }
}

fn with_any_arguments(lists: &[&[i64]]) -> Vec<Syscall> {
    lists.concat().into_iter().map(|call| (call, Vec::new())).collect()
}
