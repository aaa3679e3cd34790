//! A confined process lives as long as the grader, and no longer.

use std::io::{self, Read};
use std::process::Command;
use std::{env, fs, thread};

use queens_runner::{Launcher, Role, Unconfined};
use rustix::process::{Signal, getpid, kill_process};

use super::bench::{BOTH_ROLES, EVERY_MODE, Mode, in_modes};

#[test]
fn a_process_outlives_the_thread_that_started_it() {
    in_modes(EVERY_MODE, |bench| {
        let mut command = bench.probe("threads-in-turn", "100");
        let start = || bench.start(&bench.sandbox, Role::Run, &mut command);
        let mut child = thread::scope(|scope| scope.spawn(start).join()).unwrap();
        assert!(child.wait().unwrap().success());
    });
}

/// Starts the test program again to stand for the grader. Every process shares its stderr, which
/// therefore ends when they all have.
#[test]
fn nothing_survives_a_killed_grader() {
    const CASE: &str = "QUEENS_TEST_CASE";
    let modes = EVERY_MODE.iter().map(|&mode| (mode, true));
    let cases: Vec<_> = modes.chain([(Mode::Landlock, false)]).collect();
    if let Ok(case) = env::var(CASE) {
        let (mode, confined) = cases[case.parse::<usize>().unwrap()];
        return start_lingering_processes_and_die(mode, confined);
    }
    for (index, (mode, confined)) in cases.into_iter().enumerate() {
        let mut grader = Command::new(env::current_exe().unwrap());
        grader.args(["nothing_survives_a_killed_grader", "--nocapture"]);
        let output = grader.env(CASE, index.to_string()).output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        if said.starts_with("skipped") {
            queens_xtask::skip::note(said.trim_end());
        } else {
            assert!(said.contains("all started"), "{mode:?}: {said}");
            assert_eq!(said.contains("survived"), !confined, "{mode:?}");
        }
    }
}

fn start_lingering_processes_and_die(mode: Mode, confined: bool) {
    in_modes(&[mode], |bench| {
        let launcher: &dyn Launcher = if confined { &bench.sandbox } else { &Unconfined };
        for &role in BOTH_ROLES {
            // A compiler is trusted to keep its descriptors, but has children.
            let act = if role == Role::Run { "break-free" } else { "linger" };
            let mut child = bench.start(launcher, role, bench.probe(act, "").stderr(io::stderr()));
            child.stdout.take().unwrap().read_to_end(&mut Vec::new()).unwrap();
            assert_eq!(child.try_wait().unwrap(), None);
        }
        fs::remove_dir_all(bench.work.parent().unwrap()).unwrap();
        eprintln!("all started");
        kill_process(getpid(), Signal::KILL).unwrap();
    });
}
