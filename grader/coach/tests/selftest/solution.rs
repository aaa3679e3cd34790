//! `queens solution`.

use predicates::prelude::*;
use predicates::str::contains;

use crate::support::student::{Student, assert_says};

fn with_solutions(student: Student) -> Student {
    student.write("solutions/step1-board/src/lib.rs", "fn the_answer() {}\n");
    student
}

#[test]
fn a_handout_has_none() {
    let student = Student::after_step(0);
    student
        .queens(&["solution", "1", "--yes"])
        .assert()
        .failure()
        .stderr(contains("without solutions"));
}

#[test]
fn a_pass_earns_it() {
    let text = with_solutions(Student::after_step(1)).hears(&["solution", "1"]);
    assert_says(&text, "Your code: src/lib.rs //! Step 1");
    assert_says(&text, "The reference: src/lib.rs fn the_answer");
}

#[test]
fn before_a_pass_it_takes_a_yes() {
    let student = with_solutions(Student::after_step(0));
    for args in [&["solution"][..], &["solution", "1"]] {
        let refusal = student.queens(args).write_stdin("y\n").assert().failure();
        refusal.stdout(contains("the_answer").not()).stderr(contains("--yes"));
    }
    assert_says(&student.hears(&["solution", "--yes"]), "the_answer");
}

#[cfg(unix)]
#[test]
fn a_wide_terminal_has_two_columns_and_shows_escapes_as_text() {
    let student = with_solutions(Student::after_step(0));
    student.write("exercises/step1-board/src/lib.rs", "// \x1b[2J mine\n");
    let mut terminal = student.at_terminal(&["solution", "1"], 130, 24);
    terminal.wait_for("anyway? [y/N]");
    assert_says(
        &terminal.press("y\r").wait_for("the_answer"),
        r"// \u{1b}[2J mine | fn the_answer",
    );
}
