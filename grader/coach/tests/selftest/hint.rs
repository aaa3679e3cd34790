//! `queens hint`.

use queens_checks::steps::STEPS;

use crate::support::student::{NO_COLUMNS, SYNTAX_ERROR, Student, assert_says};

#[test]
fn it_begins_from_the_mistake_and_then_climbs() {
    let student = Student::after_step(1);
    student.save(NO_COLUMNS);
    let first = student.hears(&["hint", "2"]);
    assert_says(&first, "Your `is_safe` never sees a queen");
    assert!(!first.contains("Hint 1"), "{first}");
    assert_says(&student.hears(&["hint"]), "Hint 1 of 4 for step 2");

    student.save((2, "queen_row.abs_diff(row)", "(queen_row - row).abs()"));
    assert_says(&student.hears(&["hint", "2"]), "abs_diff");
    student.save(SYNTAX_ERROR);
    assert_says(&student.hears(&["hint", "2"]), "Mend only the first error");
    assert_says(&student.hears(&["hint", "2"]), "Hint 2 of 4");
}

#[test]
fn past_the_top_it_shows_every_rung_and_a_damaged_record_starts_again() {
    let student = Student::after_step(0);
    let rungs = STEPS[0].text.hints.split("\n---\n").count();
    for rung in 1..=rungs {
        let text = student.hears(&["hint"]);
        assert_says(&text, &format!("Hint {rung} of {rungs} for step 1"));
        assert_eq!(text.contains("That is the last hint"), rung == rungs);
    }
    assert_eq!(student.hears(&["hint"]).matches("for step 1").count(), rungs);

    student.write(".queens/step1-board.hints", b"\xff\0");
    assert!(student.hears(&["hint"]).starts_with("Hint 1 of"));
}

#[test]
fn it_does_not_blame_a_step_for_an_earlier_one() {
    let student = Student::after_step(3);
    student.save(NO_COLUMNS);
    let text = student.hears(&["hint", "3"]);
    assert_says(&text, "Start with `cargo queens hint 2`. Hint 1 of 4 for step 3");
}

#[test]
fn the_wrong_line_follows_the_verdict_and_the_edit_is_never_given() {
    let student = Student::after_step(2);
    student.save(crate::support::student::NO_TAKING_BACK);
    let hint =
        "Hint: a small change at or next to exercises/step3-one-solution/src/lib.rs:26 would mend";
    let output = student.queens(&["check", "3"]).assert().failure().get_output().stdout.clone();
    let checked = crate::support::student::unwrapped(&String::from_utf8(output).unwrap());
    assert!(checked.find("Stuck?").unwrap() < checked.find(hint).unwrap(), "{checked}");
    for text in [checked, student.hears(&["hint", "3"])] {
        assert!(text.contains(hint) && !text.contains("board.remove(row"), "{text}");
    }
    #[cfg(unix)]
    student.at_terminal(&[], 120, 30).wait_for(hint);
}
