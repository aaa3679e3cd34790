//! `queens check`, and what every command shares: finding the course and naming a step.

use predicates::prelude::*;
use predicates::str::contains;

use crate::support::student::{NO_COLUMNS, Student, assert_says};
use crate::support::{output_of, queens};

fn failure_of(student: &Student, args: &[&str]) -> String {
    String::from_utf8(student.queens(args).assert().code(1).get_output().stdout.clone()).unwrap()
}

#[test]
fn a_passed_step_gets_its_debrief_from_any_folder() {
    let student = Student::after_step(1);
    let lesson = "# Title\n\nTheory.\n\n## Debrief\n\nUse `remove`,\nas [step 3](x.md) *does*.\n\n\
                  <!-- unseen -->\n\n![A board](b.svg)\n\n\
                  1. One\n2. Two\n\n```rust\nlet a = 1;\n```\n\n## Quiz\n\nLater.\n";
    student.write("docs/lessons/step1-board.md", lesson.replace('\n', "\r\n"));
    let mut command = student.queens(&["check", "exercises/step1-board/"]);
    let text = output_of(command.current_dir(student.path("exercises/step2-is-safe/src")));

    let (headline, debrief) = text.split_once("\n\n").unwrap();
    assert!(headline.starts_with("Step 1 (the board) passes"), "{headline}");
    let expected = "Debrief\n\nUse `remove`, as step 3 *does*.\n\n\
                    [A picture in the lesson: A board]\n\n  1. One\n  2. Two\n\n    let a = 1;\n";
    assert_eq!(debrief, expected);
}

#[test]
fn without_a_step_it_scores_them_all_and_shows_the_first_failure() {
    let student = Student::after_step(3);
    student.save(NO_COLUMNS);
    let text = failure_of(&student, &["check"]);
    assert_says(&text, "ok Step 1 (the board): 10 of 10 points FAIL Step 2");
    assert_says(&text, "waits Step 3");
    assert_says(&text, "to do Step 4");
    assert_says(&text, "Your `is_safe` never sees a queen");
    assert!(text.is_ascii() && !text.contains('\x1b'), "a pipe gets plain text");
}

#[test]
fn the_scheme_says_what_is_required() {
    let student = Student::after_step(1);
    let bonuses = "step2 1 bonus\nstep3 1 bonus\nstep4 1 bonus\nstep5 1 bonus\n";
    student.write("grader/points.txt", format!("step1 7 required\n{bonuses}"));
    assert_says(&student.hears(&["check"]), "7 of 7 points. Every required step passes.");
    assert_says(&student.hears(&["hint"]), "for step 2");
}

#[test]
fn an_untouched_step_fails_briefly() {
    let text = failure_of(&Student::after_step(0), &["check", "BOARD"]);
    assert_says(&text, "is not written yet. Edit: exercises/step1-board/src/lib.rs");
}

#[test]
fn a_missing_step_is_restored_without_cargo() {
    let student = Student::after_step(0);
    std::fs::remove_file(student.path("exercises/step1-board/src/lib.rs")).unwrap();
    let text = failure_of(&student, &["check", "1"]).replace('\\', "/");
    assert_says(&text, "Restore: target/coach/queens reset 1");
}

#[test]
fn an_unknown_step_gets_the_list_of_steps() {
    let listing = contains("no such step").and(contains("2  step2-is-safe"));
    queens(&["check", "twelve"]).assert().failure().stderr(listing);
}

#[test]
fn outside_the_course_it_says_where_to_go() {
    let elsewhere = tempfile::tempdir().unwrap();
    let mut command = queens(&["check"]);
    command.current_dir(&elsewhere).assert().failure().stderr(contains("not inside the course"));
}
