//! A student's commands, in a fresh handout, with the crates downloaded.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, Instant};
use std::{fs, thread};

use queens_checks::steps::STEPS;
use queens_xtask::samples::Sample;
use queens_xtask::workspace::solution;

use crate::meter::{self, Cost};
use crate::write;

pub fn every_command(folder: &Path) {
    meter::run(folder, "queens-grader handout course").print("`handout`");
    let course = &folder.join("course");
    meter::run(course, "cargo fetch");
    let (first, failure) = meter::attempt(course, "cargo test");
    assert!(failure.is_some_and(|said| said.contains("is not written yet")));
    first.print("the first `cargo test`");
    meter::run(course, "cargo queens --version").print("the first `cargo queens` after it");

    Sample::solutions().write(course);
    meter::run(course, "cargo test");
    let solver = course.join(STEPS[2].main_file());
    let solved = fs::read_to_string(&solver).unwrap();
    let edit =
        || write(&solver, &format!("{solved}pub const EDIT: u64 = {};\n", fastrand::u64(..)));
    for line in [
        "cargo test -p step3-one-solution",
        "cargo test",
        "cargo queens check",
        "cargo queens submit",
    ] {
        let after_an_edit = || {
            edit();
            meter::run(course, line)
        };
        meter::median(after_an_edit).print(&format!("`{line}`, after an edit to step 3"));
    }
    let at_size_8 = "while board.size() == 8 { std::hint::spin_loop() }";
    // Step 2 has the most checks to wait for.
    for (step, checked, fault, stall) in [
        (STEPS[2], 3, "a loop at size 8", at_size_8),
        (STEPS[2], 5, "a loop at size 8", at_size_8),
        (STEPS[3], 4, "a loop at size 8", at_size_8),
        (STEPS[3], 5, "a loop at size 8", at_size_8),
        (STEPS[1], 2, "a loop on every call", "loop {}"),
        (STEPS[1], 2, "a deadlock on every call", "loop { std::thread::park() }"),
    ] {
        let (file, right) = (course.join(step.main_file()), solution(step));
        let body =
            right.find("pub fn").and_then(|at| Some(at + right[at..].find('{')? + 1)).unwrap();
        write(&file, &[&right[..body], stall, &right[body..]].concat());
        let (cost, failure) = meter::attempt(course, &format!("cargo queens check {checked}"));
        assert!(failure.is_some());
        cost.print(&format!("`check {checked}`, with {fault} in step {}", step.number));
        write(&file, &right);
    }
    watch(course, &solver, &solved).print("watch mode, from saving step 3 to its diagnosis");
    for arguments in [
        "show 8 --html replay.html",
        "show 8 --mine --step 4 --html replay.html",
        "show 6",
        "lesson 3",
        "restore 3",
        "import PA0.tar --yes",
        "count 8",
        "count 16",
    ] {
        let line = format!("cargo queens {arguments}");
        meter::median(|| meter::run(course, &line)).print(&format!("`{line}`"));
    }
}

/// Saves two different mistakes in turn, and waits for each to be named.
fn watch(course: &Path, solver: &Path, solved: &str) -> Cost {
    let mut coach =
        meter::command(course, "target/coach/queens").stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(coach.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mistakes = [
        ("board.remove(row, col);", "", "dead end"),
        ("row == size", "row + 1 == size", "one queen short"),
    ];
    let mut mistakes = mistakes.iter().cycle();
    let cost = meter::median(|| {
        let (from, to, diagnosis) = mistakes.next().unwrap();
        thread::sleep(Duration::from_millis(1500 + fastrand::u64(..200)));
        write(solver, &solved.replace(from, to));
        let start = Instant::now();
        lines.find(|line| line.contains(diagnosis)).expect("the coach keeps watching");
        Cost { wall: start.elapsed().as_secs_f64(), ..Cost::default() }
    });
    coach.kill().and_then(|()| coach.wait()).unwrap();
    write(solver, solved);
    cost
}
