//! Advice on a step that passes, and the offer of the warm-up.

use queens_xtask::skip::skip;

use crate::support::student::{Student, assert_says, main_file, solution};

#[test]
fn clippys_notes_follow_a_pass_and_cost_nothing() {
    if !std::process::Command::new("clippy-driver")
        .arg("-V")
        .output()
        .is_ok_and(|it| it.status.success())
    {
        return skip("clippy is not installed");
    }
    let student = Student::after_step(2);
    assert!(!student.hears(&["check", "2"]).contains("Clippy"));
    student.save((2, "    true\n", "    return true;\n"));
    let text = student.hears(&["check", "2"]);
    assert!(
        text.find("25 of 25 points").unwrap() < text.find("unneeded `return`").unwrap(),
        "{text}"
    );
    assert!(!text.contains("https://"), "{text}");
}

#[test]
fn a_wasteful_search_is_told_how_much_it_tries() {
    let student = Student::after_step(4);
    assert!(!student.hears(&["check", "4"]).contains("more work"));
    let asks_again =
        "if (0..8).all(|_| is_safe(board, row, col) || true) && is_safe(board, row, col)";
    student.write(&main_file(4), solution(4).replace("if is_safe(board, row, col)", asks_again));
    assert_says(
        &student.hears(&["check", "4"]),
        "On size 6 it tries at least 8046 squares, where 894 are enough.",
    );
}

#[test]
fn a_pause_is_not_taken_for_work_and_may_last_12_seconds_in_all() {
    let student = Student::after_step(3);
    let pause = |ms: u32| {
        let first = format!("std::thread::sleep(std::time::Duration::from_millis({ms}));");
        student.write(
            &main_file(3),
            solution(3).replace("solve_from(board, 0)", &(first + "solve_from(board, 0)")),
        );
    };
    pause(40);
    assert!(!student.hears(&["check", "3"]).contains("more work"));
    pause(500);
    let failed = student.queens(&["check", "3"]).assert().failure();
    assert_says(&String::from_utf8_lossy(&failed.get_output().stdout), "or sleep for 12 seconds");
}

#[test]
fn the_warm_up_is_offered_before_step_3_and_holds_nobody_back() {
    let student = Student::after_step(2);
    student
        .queens(&["check"])
        .assert()
        .stdout(predicates::str::contains("New to recursion? Do step 0 first"));
    assert_says(&student.hears(&["hint"]), "for step 3");
    student.save((0, "chosen.pop();", ""));
    assert_says(&student.hears(&["hint"]), "its subsets hold too many items");
    student.solve(3);
    assert_says(&student.hears(&["hint"]), "for step 4");
}
