//! What a report shows of compile errors and boards.

use std::process::Command;

use queens_checks::board::Square;
use queens_checks::drawing::Drawing;
use queens_checks::report::{Page, WIDTH};
use queens_checks::verdict::CompileError;
use queens_runner::Diagnostic;

fn refusal_of(code: &str) -> CompileError {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("lib.rs"), code).unwrap();
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2024", "--crate-type=lib", "--emit=metadata", "-Awarnings", "lib.rs"]);
    rustc.arg("--error-format=json");
    let output = rustc.current_dir(&folder).output().unwrap();
    let errors = Diagnostic::errors_in(&String::from_utf8_lossy(&output.stderr), folder.path());
    queens_checks::compile_error::describe(&errors, false)
}

#[test]
fn a_compile_error_names_its_trap_and_points_only_at_the_students_code() {
    for (code, trap, kept) in [
        ("fn f(a: usize) -> usize { a.abs() }", "unsigned-abs", "method not found in `usize`"),
        (
            "struct Board; fn f(b: &mut Board, v: &mut Vec<Board>) { v.push(b) }",
            "saved-without-clone",
            "expected `Board`",
        ),
        ("fn f(b: &mut u8) { f(&mut b) }", "borrowed-again", "already a mutable borrow"),
        ("fn f(b: u8) { let _ = &mut b; }", "not-mutable", "help: consider"),
    ] {
        let CompileError { message, trap: found, .. } = refusal_of(code);
        assert_eq!(found.unwrap().id, trap, "{message}");
        assert!(message.contains(kept), "{message}");
        assert!(!message.contains("library") && !message.contains("defined here"), "{message}");
    }
}

#[test]
fn blocked_squares_are_drawn() {
    let lines = Drawing::blocking(2, &[Square { row: 0, col: 1 }]).lines();
    assert_eq!(lines, ["    0  1", " 0  .  #", " 1  .  .", "    # is a blocked square"]);
}

#[test]
fn every_board_fits_a_terminal_with_its_numbers_over_its_columns() {
    for size in (1..=32).step_by(2).chain([32]) {
        let col = (size - 1) / 2 * 2;
        let mut page = Page::default();
        page.board(&Drawing::blocking(size, &[Square { row: 0, col }]));
        let text = page.to_text(WIDTH);
        let lines: Vec<&str> = text.lines().collect();
        assert!(lines.iter().all(|line| line.len() <= WIDTH), "{text}");
        let up_to_the_square = &lines[0][..=lines[1].find('#').unwrap()];
        assert!(up_to_the_square.ends_with(&col.to_string()), "{text}");
    }
}
