//! A machine without Landlock.

use std::{env, thread};

use assert_cmd::assert::OutputAssertExt;
use predicates::str::contains;
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

use crate::class::Class;

/// Runs `work` on a thread to which, as to all that it starts, the kernel denies having Landlock.
pub fn without_landlock<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let calls = [(libc::SYS_landlock_create_ruleset, Vec::new())].into();
    let (unknown, arch) = (SeccompAction::Errno(libc::ENOSYS as u32), env::consts::ARCH);
    let filter = SeccompFilter::new(calls, SeccompAction::Allow, unknown, arch.try_into().unwrap());
    let program: BpfProgram = filter.unwrap().try_into().unwrap();
    let filtered = move || {
        seccompiler::apply_filter(&program).unwrap();
        work()
    };
    thread::scope(|scope| scope.spawn(filtered).join()).unwrap()
}

#[test]
fn grade_refuses_to_run_without_a_sandbox() {
    let class = Class::new();
    class.submit("sample", 1, &[]);
    let refusal = without_landlock(|| class.program().args(["grade", "class"]).assert()).code(1);
    refusal
        .stderr(contains("Landlock"))
        .stderr(contains("docker run"))
        .stderr(contains("--no-sandbox"));
    assert!(!class.path("grades").exists());
}
