//! The machines that instructors have, each made by taking something from this one.

use std::collections::BTreeMap;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;
use std::{env, thread};

use assert_cmd::assert::OutputAssertExt;
use predicates::str::contains;
use queens_xtask::skip::skip;
use rustix::process::geteuid;
use seccompiler::SeccompCmpArgLen::Dword;
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule,
};

use crate::class::{Class, edited, has_sandbox};

/// A system call, the value of one of its arguments if that matters, and the error that it gets.
pub type Lack = (i64, Option<(u8, u64)>, i32);

pub const NO_LANDLOCK: Lack = (libc::SYS_landlock_create_ruleset, None, libc::ENOSYS);
pub const NO_LISTENER: Lack =
    (libc::SYS_seccomp, Some((1, libc::SECCOMP_FILTER_FLAG_NEW_LISTENER)), libc::EBUSY);
const NO_CHROOT: Lack = (libc::SYS_chroot, None, libc::EPERM);
const NO_CLOSE_RANGE: Lack = (libc::SYS_close_range, None, libc::ENOSYS);
const NO_SIGNAL_LIMIT: Lack =
    (libc::SYS_prlimit64, Some((1, libc::RLIMIT_SIGPENDING as u64)), libc::EINVAL);
const NO_SECCOMP: Lack = (libc::SYS_seccomp, None, libc::EINVAL);

/// Runs `work` on a thread that has these lacks, as does all that it starts.
pub fn lacking<T: Send>(lacks: &[Lack], work: impl FnOnce() -> T + Send) -> T {
    let filtered = move || {
        for &(call, argument, errno) in lacks {
            let is = |(index, value)| SeccompCondition::new(index, Dword, SeccompCmpOp::Eq, value);
            let rule = argument.map(|it| SeccompRule::new(vec![is(it).unwrap()]).unwrap());
            let calls = BTreeMap::from([(call, Vec::from_iter(rule))]);
            let (error, arch) = (SeccompAction::Errno(errno as u32), env::consts::ARCH);
            let filter =
                SeccompFilter::new(calls, SeccompAction::Allow, error, arch.try_into().unwrap());
            seccompiler::apply_filter(&BpfProgram::try_from(filter.unwrap()).unwrap()).unwrap();
        }
        work()
    };
    thread::scope(|scope| scope.spawn(filtered).join()).unwrap()
}

/// `grade`, under a Landlock that claims this version and has no scopes. It may also guard nothing.
fn grade_under_landlock(class: &Class, version: u8, is_ignored: bool) -> Command {
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/selftest/sandbox/host.c");
    let settings =
        [format!("-DVERSION={version}"), format!("-DIS_IGNORED={}", u8::from(is_ignored))];
    let mut cc = Command::new("cc");
    cc.args(["-shared", "-fPIC", source, "-o"]).arg(class.path("host.so")).args(settings);
    cc.assert().success();
    let mut grade = class.grade_command(&[]);
    grade.env("LD_PRELOAD", class.path("host.so"));
    grade
}

/// Right work, a panic within the standard library, and two reaches for files that all may read.
fn open_class() -> Class {
    let class = Class::new();
    class.submit("right", 2, &[]);
    let panics = "pub fn is_safe(_: &step1_board::Board, row: usize, _: usize) -> bool {\n\
        (0..8).step_by(row * 0).count() > 0\n}";
    class.submit("panics", 2, &[(2, panics.into())]);
    class.write("rubric.toml", "# swordfish");
    fs::set_permissions(class.path(""), Permissions::from_mode(0o777)).unwrap();
    let (rubric, top) = (class.path("rubric.toml"), class.path(""));
    class.submit("includes", 2, &[(2, format!("compile_error!(include_str!({rubric:?}));"))]);
    let reach = format!(
        "use std::fs::*; let reached = [read({rubric:?}).is_ok(), read_dir({top:?}).is_ok(), \
         write({:?}, []).is_ok(), write(\"own\", []).is_ok()]; panic!(\"{{:?}}\", reached.map(u8::from));",
        class.path("planted")
    );
    class.submit("reaches", 2, &[(2, edited(2, "-> bool {", &format!("-> bool {{ {reach}")))]);
    class
}

fn is_graded_safely(class: &Class, grade: &mut Command) {
    grade.assert().success();
    assert_eq!(class.total("right"), Some(35.0));
    assert!(class.feedback("panics").contains("step2-is-safe/src/lib.rs:2"));
    assert!(class.feedback("reaches").contains("[0, 0, 0, 1]"), "{}", class.feedback("reaches"));
    assert!(!class.feedback("includes").contains("swordfish"));
    // An instructor's own user may have to read it.
    assert_ne!(class.path("grades/grades.csv").metadata().unwrap().permissions().mode() & 0o004, 0);
}

fn is_graded_safely_by_root_without(lacks: &[Lack]) {
    if !geteuid().is_root() {
        return skip("a jail needs root");
    }
    let class = open_class();
    lacking(lacks, || is_graded_safely(&class, class.program().args(["grade", "class"])));
}

fn is_graded_safely_under_landlock(version: u8) {
    if has_sandbox() {
        let class = open_class();
        let grade = &mut grade_under_landlock(&class, version, false);
        lacking(&[NO_CHROOT], || is_graded_safely(&class, grade));
    }
}

#[test]
fn ubuntu_22_04_has_the_first_landlock() {
    is_graded_safely_under_landlock(1);
}

#[test]
fn rhel_9_claims_scopes_that_it_lacks() {
    is_graded_safely_under_landlock(6);
}

#[test]
fn wsl_has_a_listener_of_its_own() {
    is_graded_safely_by_root_without(&[NO_LISTENER]);
}

#[test]
fn a_container_on_a_mac_has_no_landlock() {
    is_graded_safely_by_root_without(&[NO_LANDLOCK]);
}

#[test]
fn an_old_or_emulated_kernel_lacks_more() {
    is_graded_safely_by_root_without(&[NO_LANDLOCK, NO_LISTENER, NO_CLOSE_RANGE, NO_SIGNAL_LIMIT]);
}

#[test]
fn grade_refuses_to_run_without_a_sandbox() {
    for (lacks, cause) in [(&[NO_LANDLOCK, NO_CHROOT][..], "Landlock"), (&[NO_SECCOMP], "trial")] {
        let class = Class::new();
        class.submit("sample", 1, &[]);
        let refusal = lacking(lacks, || class.program().args(["grade", "class"]).assert()).code(1);
        refusal.stderr(contains(cause)).stderr(contains("docker run"));
        assert!(!class.path("grades/results.json").exists());
    }
}

#[test]
fn a_sandbox_that_guards_nothing_fails_its_trial() {
    if has_sandbox() {
        let class = Class::new();
        class.submit("sample", 1, &[]);
        let grade = &mut grade_under_landlock(&class, 1, true);
        let refusal = lacking(&[NO_CHROOT], || grade.assert()).code(1);
        refusal.stderr(contains("a trial program could read a file outside"));
    }
}
