//! `queens reset`, which must never lose a student's work.

use std::fs;

use predicates::str::contains;
use queens_checks::steps::STEPS;

use crate::support::student::{Student, assert_says, main_file, solution};

const STEP: &str = "exercises/step1-board";

#[test]
fn it_keeps_all_that_it_replaces_or_removes() {
    let student = Student::after_step(2);
    let own = ["src/grid/mod.rs", "src/notes.txt", "tests/examples.rs"];
    own.iter().for_each(|path| student.write(&format!("{STEP}/{path}"), path));
    student.write(&format!("{STEP}/tests/mine.rs"), "left alone");
    assert_says(&student.hears(&["reset", "1", "--yes"]), "step1-board-1");

    for (path, text) in
        STEPS[0].starter(&queens_checks::scheme::Scheme::new(queens_checks::steps::STEPS))
    {
        assert_eq!(student.read(&format!("{STEP}/{path}")), *text);
    }
    assert_eq!(fs::read_dir(student.path(STEP).join("src")).unwrap().count(), 1);
    assert_eq!(student.read(&format!("{STEP}/tests/mine.rs")), "left alone");
    assert_eq!(student.read(&main_file(2)), solution(2));

    assert_says(&student.hears(&["reset", "1", "--yes"]), "already as it was handed out");
    student.write(&main_file(1), "second try");
    student.hears(&["reset", "1", "--yes"]);
    assert_eq!(student.read(".queens/backups/step1-board-2/src/lib.rs"), "second try");
    assert_eq!(student.read(".queens/backups/step1-board-1/src/lib.rs"), solution(1));
    for path in own {
        assert_eq!(student.read(&format!(".queens/backups/step1-board-1/{path}")), path);
    }
}

#[test]
fn it_brings_back_a_deleted_step() {
    let student = Student::after_step(0);
    fs::remove_dir_all(student.path(STEP)).unwrap();
    student.hears(&["reset", "--yes"]);
    assert_eq!(student.read(&main_file(1)), STEPS[0].text.stub);
}

#[test]
fn a_pipe_cannot_agree() {
    let student = Student::after_step(1);
    student.queens(&["reset", "1"]).write_stdin("y\n").assert().failure().stderr(contains("--yes"));
    assert_eq!(student.read(&main_file(1)), solution(1));
}

#[test]
fn without_a_backup_nothing_changes() {
    let student = Student::after_step(1);
    student.write(".queens", "a file in the folder's place");
    student.queens(&["reset", "1", "--yes"]).assert().failure().stderr(contains("no backup"));
    assert_eq!(student.read(&main_file(1)), solution(1));
}

#[cfg(unix)]
#[test]
fn it_never_writes_through_a_link() {
    let student = Student::after_step(0);
    student.write("elsewhere.rs", "my work");
    fs::remove_file(student.path(&main_file(1))).unwrap();
    std::os::unix::fs::symlink(student.path("elsewhere.rs"), student.path(&main_file(1))).unwrap();
    student.hears(&["reset", "1", "--yes"]);
    assert_eq!(student.read("elsewhere.rs"), "my work");
    assert_eq!(student.read(&main_file(1)), STEPS[0].text.stub);
}

#[cfg(unix)]
#[test]
fn on_a_terminal_only_a_yes_resets() {
    let student = Student::after_step(1);
    for (typed, expected) in [("\r", solution(1)), ("Yes\r", STEPS[0].text.stub.into())] {
        let mut terminal = student.at_terminal(&["reset", "1"], 80, 24);
        assert_says(&terminal.wait_for("Reset step 1? [y/N]"), "src/lib.rs");
        assert!(terminal.press(typed).finish().success());
        assert_eq!(student.read(&main_file(1)), expected);
    }
}
