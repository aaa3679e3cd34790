//! Ordinary tests, to read, change and imitate. They are not graded.
//!
//! Run them alone: cargo test -p step5-printer --test examples

use assert_cmd::Command;
use predicates::str::contains;
use pretty_assertions::assert_eq;
use step1_board::Board;
use step5_printer::{all_solutions_text, matrix, one_solution_text, picture};

const QUEENS_ONE: &str = env!("CARGO_BIN_EXE_queens-one");
const QUEENS_ALL: &str = env!("CARGO_BIN_EXE_queens-all");

/// The two solutions of size 4. Either may come first.
const FIRST: &str = "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\n";
const SECOND: &str = "0 0 1 0\n1 0 0 0\n0 0 0 1\n0 1 0 0\n";

/// Drops what the checks forgive: a space at the end of a row, and an empty line at the very end.
fn tidy(text: &str) -> String {
    let mut text = text.replace(" \n", "\n");
    if text.ends_with("\n\n") {
        text.pop();
    }
    text
}

/// A board that looks different when its rows and columns are swapped.
fn lopsided_board() -> Board {
    let mut board = Board::new(3);
    board.place(0, 1);
    board.place(2, 2);
    board
}

/// What a program prints when it is run with these arguments.
fn output_of(program: &str, arguments: &[&str]) -> String {
    let run = Command::new(program).args(arguments).assert().success();
    tidy(&String::from_utf8_lossy(&run.get_output().stdout))
}

#[test]
fn a_matrix_has_ones_and_zeros() {
    assert_eq!(tidy(&matrix(&lopsided_board())), "0 1 0\n0 0 0\n0 0 1\n");
}

#[test]
fn a_picture_has_queens_and_dots() {
    assert_eq!(tidy(&picture(&lopsided_board())), ". Q .\n. . .\n. . Q\n");
}

#[test]
fn one_solution_is_one_matrix() {
    let text = tidy(&one_solution_text(4));
    assert!(text == FIRST || text == SECOND, "this is not a solution's matrix: {text:?}");
}

// Needs step 4.
#[test]
fn one_empty_line_separates_the_solutions() {
    let text = tidy(&all_solutions_text(4));
    if text.starts_with(SECOND) {
        assert_eq!(text, format!("{SECOND}\n{FIRST}"));
    } else {
        assert_eq!(text, format!("{FIRST}\n{SECOND}"));
    }
}

#[test]
fn queens_one_uses_size_8_unless_told_otherwise() {
    assert_eq!(output_of(QUEENS_ONE, &[]).lines().count(), 8);
    assert_eq!(output_of(QUEENS_ONE, &["3"]), "Solution does not exist\n");
}

// Needs step 4.
#[test]
fn queens_all_uses_size_8_unless_told_otherwise() {
    assert_eq!(output_of(QUEENS_ALL, &[]).split("\n\n").count(), 92);
    assert_eq!(output_of(QUEENS_ALL, &["2"]), "Solution does not exist\n");
}

#[test]
fn both_programs_refuse_a_bad_size() {
    for (program, size, reason) in [
        (QUEENS_ONE, "0", "cannot be 0"),
        (QUEENS_ALL, "0", "cannot be 0"),
        (QUEENS_ONE, "eight", "is not a size"),
        (QUEENS_ALL, "-8", "is not a size"),
        (QUEENS_ONE, "17", "the largest is 16"),
        (QUEENS_ALL, "12", "the largest is 11"),
    ] {
        Command::new(program).arg(size).assert().failure().stdout("").stderr(contains(reason));
    }
}
