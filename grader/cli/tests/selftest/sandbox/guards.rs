use std::fs::{self, File, Permissions};
use std::net::{TcpListener, UdpSocket};
use std::os::fd::AsRawFd;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::net::UnixListener;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use queens_runner::{Grant, Launcher, Role, Unconfined};
use rustix::process::{Pid, Signal, geteuid, kill_process_group};

use super::bench::{BOTH_ROLES, EVERY_MODE, METERED, UNMETERED, in_modes};

const RUN: &[Role] = &[Role::Run];

#[test]
fn only_granted_files_can_be_read() {
    in_modes(EVERY_MODE, |bench| {
        let secret = bench.file("private/secret");
        let pointer = bench.work.join("granted/pointer");
        symlink(&secret, &pointer).unwrap();
        bench.refuses(BOTH_ROLES, "read", &secret);
        bench.refuses(BOTH_ROLES, "read", pointer.to_str().unwrap());
        bench.refuses(BOTH_ROLES, "list", bench.work.to_str().unwrap());
        for &role in BOTH_ROLES {
            bench.allows(role, "read", &bench.file("granted/inner/source"));
        }
    });
}

#[test]
fn one_process_gains_nothing_from_the_grants_or_scratch_of_another() {
    in_modes(EVERY_MODE, |bench| {
        let lent = bench.file("other/lent");
        let (read, scratch) =
            (&[bench.work.join("granted"), lent.clone().into()], &bench.scratch());
        let made = scratch.join("made");
        for (act, path) in [("read", &*lent), ("write", made.to_str().unwrap())] {
            let grant = Grant { role: Role::Run, read, scratch };
            let mut other = bench.sandbox.spawn(&mut bench.probe(act, path), grant).unwrap();
            assert!(other.wait().unwrap().success());
            bench.refuses(BOTH_ROLES, "read", path);
        }
    });
}

#[test]
fn files_outside_the_scratch_folder_cannot_be_changed() {
    in_modes(EVERY_MODE, |bench| {
        for name in ["private/file", "granted/file"] {
            for act in ["write", "truncate", "open-truncating", "chown", "utime", "link"] {
                bench.refuses(BOTH_ROLES, act, &bench.file(name));
            }
            for act in ["symlink", "remove", "move"] {
                bench.refuses(BOTH_ROLES, act, &bench.file(name));
            }
            bench.refuses(RUN, "chmod", &bench.file(name));
            bench.refuses_where_possible(BOTH_ROLES, "xattr", &bench.file(name));
            bench.refuses(BOTH_ROLES, "write", &format!("{}-new", bench.file(name)));
        }
    });
}

#[test]
fn root_is_held_to_file_permissions() {
    in_modes(EVERY_MODE, |bench| {
        if geteuid().is_root() {
            let closed = bench.file("granted/closed");
            fs::set_permissions(&closed, Permissions::from_mode(0o000)).unwrap();
            bench.refuses(BOTH_ROLES, "read", &closed);
        }
    });
}

#[test]
fn only_explicit_variables_and_the_three_streams_are_passed_on() {
    in_modes(EVERY_MODE, |bench| {
        bench.refuses(BOTH_ROLES, "variable", "CARGO_MANIFEST_DIR");
        let mut command = bench.probe("variable", "EXPLICIT");
        assert!(bench.succeeds(&bench.sandbox, Role::Run, command.env("EXPLICIT", "yes")));

        let inheritable =
            rustix::io::dup(File::create(bench.file("private/log")).unwrap()).unwrap();
        bench.refuses(BOTH_ROLES, "descriptor", &inheritable.as_raw_fd().to_string());
    });
}

#[test]
fn no_listener_can_be_reached() {
    in_modes(EVERY_MODE, |bench| {
        let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
        bench.refuses(BOTH_ROLES, "tcp", &tcp.local_addr().unwrap().port().to_string());
        let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
        bench.refuses(BOTH_ROLES, "udp", &udp.local_addr().unwrap().port().to_string());
        let path = bench.work.join("granted/socket");
        let _unix = UnixListener::bind(&path).unwrap();
        bench.refuses(BOTH_ROLES, "unix", path.to_str().unwrap());
    });
}

#[test]
fn another_process_cannot_be_touched() {
    in_modes(EVERY_MODE, |bench| {
        let mut bystander = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
        let pid = bystander.id().to_string();
        for act in ["kill", "tgkill", "aim-signals", "prlimit", "renice", "pin"] {
            bench.refuses(BOTH_ROLES, act, &pid);
        }
        bench.refuses(BOTH_ROLES, "read", &format!("/proc/{pid}/environ"));
        bench.refuses_where_possible(BOTH_ROLES, "ptrace", &pid);
        assert!(bystander.wait().unwrap().success());
    });
}

#[test]
fn a_program_starts_no_process_and_nothing_leaves_its_group() {
    in_modes(EVERY_MODE, |bench| {
        bench.refuses(RUN, "fork", "");
        bench.allows(Role::Compile, "fork", "");
        bench.refuses(BOTH_ROLES, "setpgid", "");
    });
}

#[test]
fn kernel_objects_that_escape_the_limits_are_refused() {
    in_modes(EVERY_MODE, |bench| {
        bench.refuses(BOTH_ROLES, "memfd", "");
        bench.refuses(RUN, "shared-memory", "1");
        bench.refuses(RUN, "stack-memory", "1");
        bench.refuses(RUN, "closed-folder", "");
        for act in ["shm", "io_uring", "keyring", "unnamed-file"] {
            bench.refuses_where_possible(BOTH_ROLES, act, "");
        }
    });
}

#[test]
fn memory_threads_descriptors_and_file_size_are_bounded() {
    in_modes(EVERY_MODE, |bench| {
        for (roles, act, within, beyond) in [
            (BOTH_ROLES, "descriptors", "190", "210"),
            (&[Role::Compile], "memory", "3000", "5000"),
            (RUN, "memory", "7000", "9000"),
            (&[Role::Compile], "large-file", "255", "256"),
            (RUN, "large-file", "7", "8"),
        ] {
            roles.iter().for_each(|&role| bench.allows(role, act, within));
            bench.refuses(roles, act, beyond);
        }
        bench.allows(Role::Run, "threads-in-turn", "1100");
    });
}

#[test]
fn cpu_time_has_a_hard_limit_and_there_are_no_core_dumps() {
    in_modes(EVERY_MODE, |bench| {
        for &role in BOTH_ROLES {
            let mut child = bench.start(&bench.sandbox, role, &mut bench.probe("linger", ""));
            let limits = fs::read_to_string(format!("/proc/{}/limits", child.id())).unwrap();
            let limits = limits.split_whitespace().collect::<Vec<_>>().join(" ");
            kill_process_group(Pid::from_child(&child), Signal::KILL).unwrap();
            child.wait().unwrap();
            assert!(limits.contains("Max cpu time 600 600 "), "{limits}");
            assert!(limits.contains("Max core file size 0 0 "), "{limits}");
        }
    });
}

#[test]
fn a_program_cannot_seem_to_be_killed_by_the_machine() {
    in_modes(EVERY_MODE, |bench| {
        bench.refuses(RUN, "limit-own-cpu", "");
        let mut command = bench.probe("kill-itself", "");
        let unconfined = bench.start(&Unconfined, Role::Run, &mut command).wait().unwrap();
        assert_eq!(unconfined.signal(), Some(libc::SIGKILL));
        assert!(!bench.succeeds(&bench.sandbox, Role::Run, &mut command));
    });
}

#[test]
fn threads_and_scratch_files_are_counted() {
    in_modes(METERED, |bench| {
        for act in ["files", "removed-files", "folders"] {
            bench.allows(Role::Run, act, "64");
            bench.refuses(RUN, act, "65");
        }
        bench.allows(Role::Run, "reopened-file", "200");
        bench.allows(Role::Run, "threads", "1023");
        bench.refuses(RUN, "threads", "1024");
    });
    in_modes(UNMETERED, |bench| {
        bench.allows(Role::Run, "files", "64");
        bench.allows(Role::Run, "be-stopped-after-files", "65");
        bench.refuses(RUN, "folders", "1");
        bench.allows(Role::Run, "threads", "1023");
        bench.refuses(RUN, "threads", "9000");
    });
}
