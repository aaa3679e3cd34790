//! A mistake costs points once, and how a submission is built never decides a verdict.

use pretty_assertions::assert_eq;
use queens_checks::verdict::Verdict;

use crate::class::{Class, edited, reference};

const HELPER: &str = "impl Board { pub fn side(&self) -> usize { self.size } }";

#[test]
fn a_failing_earlier_step_costs_only_its_own_points() {
    let class = Class::new();
    let with_helper = |text: String| text + HELPER;
    let leaning = edited(3, "board.size()", "board.side()");
    let blind = edited(2, "same_row || ", "");
    let misnumbered =
        edited(1, "(index / size, index % size)", "(index / size, index % size.min(10))");
    let misnumbered = misnumbered
        .replace("square_at(index, self.size)", "(index / self.size, index % self.size)");
    let no_columns = edited(2, "same_col || ", "");
    class.submit("broken", 3, &[(1, "not Rust".into())]);
    class.submit("helper", 3, &[(1, with_helper(misnumbered.clone())), (3, leaning.clone())]);
    class.submit(
        "helper-and-two-faults",
        3,
        &[(1, with_helper(misnumbered)), (2, no_columns), (3, leaning)],
    );
    class.submit("blind", 3, &[(2, blind)]);
    let forgetful = with_helper(edited(1, "self.squares[index] = false;", ""));
    class.submit(
        "chain",
        3,
        &[(1, forgetful), (2, edited(2, "    true\n", "    board.side() > 0\n"))],
    );
    class.submit("gap", 3, &[]);
    std::fs::remove_dir_all(class.path("class/gap/step2-is-safe")).unwrap();
    class.grade(&[]).success();

    assert_eq!(class.points("broken")[..3], [0.0, 25.0, 30.0]);
    assert_eq!(class.points("helper")[..3], [9.0, 25.0, 30.0]);
    assert_eq!(class.points("helper-and-two-faults")[2], 30.0);
    assert_eq!(class.points("blind")[2], 30.0);
    assert_eq!(class.points("chain")[1..3], [25.0, 30.0]);
    assert_eq!(class.points("gap")[..3], [10.0, 0.0, 30.0]);
    assert!(class.feedback("gap").contains("our solution in place of your step 2"));
}

/// Each of these compiles as a module beside step 1, and not as a crate of its own.
#[test]
fn what_cargo_refuses_never_passes() {
    let secret = "pub(crate) fn secret() {} #[non_exhaustive] pub struct Open; pub trait Marker {}";
    let cases = [
        ("inherent-impl", "", "impl Board { pub fn free(&self) -> bool { true } }"),
        ("orphan-impl", "", "impl Default for Board { fn default() -> Board { Board::new(8) } }"),
        ("impl-in-a-function", "", "pub struct Own; pub fn f() { type Own = Board; impl Own {} }"),
        ("crate-private", "pub(crate) fn secret() {}", "pub fn f() { step1_board::secret() }"),
        ("non-exhaustive", secret, "pub fn f() { let _ = step1_board::Open; }"),
        ("crate-path", "", "pub use crate::step1_board::square_at;"),
        ("super-path", "", "pub use super::step1_board::square_at;"),
        ("our-probe", "", "pub use queens_probe::Exchange;"),
        ("dangling-doc", "", "/// Documents nothing."),
        ("dangling-pub", "", "pub"),
        ("unused-endless-generic", "", "fn g<F: Fn()>(f: F) { g(|| f()) } pub fn f() { g(|| ()) }"),
    ];
    let class = Class::new();
    for (name, first, second) in cases {
        class.submit(name, 2, &[(1, reference(1) + first), (2, reference(2) + second)]);
    }
    class.submit(
        "denied-warning",
        2,
        &[(2, format!("#![deny(warnings)]\n{}fn unused() {{}}", reference(2)))],
    );
    class.grade(&[]).success();
    for row in class.results().students {
        assert!(row.steps[0].judged.judgement.is_perfect(), "{}", row.student.id);
        let verdict = &row.steps[1].judged.judgement.verdict;
        assert!(matches!(verdict, Verdict::Refused(_)), "{}: {verdict:?}", row.student.id);
    }
}

#[test]
fn what_cargo_accepts_passes() {
    let class = Class::new();
    let by_crate_path = edited(2, "board.queens()", "crate::listed(board)");
    let listed = "fn listed(board: &Board) -> Vec<(usize, usize)> { board.queens() }";
    class.submit("crate-path", 2, &[(2, by_crate_path + listed)]);
    let own_tests = "#[cfg(test)] mod tests { use super::*; #[test] fn t() { missing() } }";
    class.submit("own-tests", 2, &[(2, reference(2) + own_tests)]);
    class.submit("own-main", 2, &[(2, reference(2) + "fn main() {} use step1_board as first;")]);
    class.grade(&[]).success();
    for student in ["crate-path", "own-tests", "own-main"] {
        assert_eq!(class.total(student), Some(35.0), "{student}");
    }
}

#[test]
fn a_panic_in_an_earlier_step_is_traced_to_the_line_that_caused_it() {
    let class = Class::new();
    let beyond = edited(2, "    true\n", "    !board.has_queen(board.size(), col)\n");
    let line = beyond.lines().position(|line| line.contains("board.size(), col")).unwrap() + 1;
    class.submit("own-board", 2, &[(2, beyond.clone())]);
    class.submit("our-board", 2, &[(1, "not Rust".into()), (2, beyond)]);
    class.grade(&[]).success();
    for student in ["own-board", "our-board"] {
        let feedback = class.feedback(student);
        assert!(
            feedback.contains(&format!("exercises/step2-is-safe/src/lib.rs:{line}\n")),
            "{feedback}"
        );
        assert!(!feedback.contains("reference/"), "{feedback}");
    }
}
