//! What a student is told of code that does not compile.

use queens_runner::Diagnostic;

use crate::mistake::{self, Mistake};
use crate::verdict::CompileError;

const MOST_LINES: usize = 40;

/// An error's code, words that it must hold, and the trap that it then points to.
const TRAPS: &[(&str, &str, &str)] = &[
    ("", "couldn't read `", "other-files"),
    ("", "couldn't find file `", "other-files"),
    ("", "not defined at compile time", "other-variables"),
    ("E0432", "unlinked crate", "other-crates"),
    ("E0432", "no external crate", "other-crates"),
    ("E0433", "unlinked crate", "other-crates"),
    ("E0463", "", "other-crates"),
    ("E0425", "cannot find function `is_safe` in this scope", "not-imported"),
    ("E0425", "cannot find function `solve` in this scope", "not-imported"),
    ("E0425", "cannot find function `all_solutions` in this scope", "not-imported"),
    ("E0599", "no method named `abs` found for type `u", "unsigned-abs"),
    ("E0599", "no method named `abs` found for reference `&u", "unsigned-abs"),
    ("E0600", "unary operator `-` to type `u", "unsigned-negation"),
    ("E0277", "`usize: Neg`", "unsigned-negation"),
    ("E0277", "cannot be indexed by `i", "signed-index"),
    ("E0308", "expected `usize`, found `i", "signed-index"),
    ("E0382", "Board`", "moved-board"),
    ("E0507", "Board`", "saved-without-clone"),
    ("E0308", "expected `Board`, found `&", "saved-without-clone"),
    ("E0308", "expected mutable reference `&mut Board`", "only-borrowed"),
    ("E0596", "`*board` as mutable, as it is behind a `&`", "only-borrowed"),
    ("E0308", "types differ in mutability", "not-mutable"),
    ("E0308", "expected `&mut Board`, found `Board`", "not-borrowed"),
    ("E0308", "expected `&Board`, found `Board`", "not-borrowed"),
    ("E0308", "expected `Vec<Board>`, found `Vec<&", "saved-without-clone"),
    ("E0502", "", "changed-while-borrowed"),
    ("E0506", "", "changed-while-borrowed"),
    ("E0384", "", "not-mutable"),
    ("E0594", "not declared as mutable", "not-mutable"),
    ("E0594", "behind a `&` reference", "not-mutable"),
    ("E0596", "already a mutable borrow", "borrowed-again"),
    ("E0596", "", "not-mutable"),
    ("E0308", "found `()`", "no-value"),
    ("E0317", "", "no-value"),
];

/// The first of the errors. `in_glue` says that it is our call to the step that failed.
pub fn describe(errors: &[Diagnostic], in_glue: bool) -> CompileError {
    let first = &errors[0];
    let trap = if in_glue { Some(mistake::general("signature")) } else { trap(first) };
    // The compiler would advise changing the checks, or adding the crate.
    let is_advice_wrong = in_glue || trap.as_ref().is_some_and(|trap| trap.id == "other-crates");
    let is_kept = |line: &&str| {
        !is_advice_wrong || !(line.starts_with("help:") || line.contains("`cargo add"))
    };
    let lines: Vec<&str> =
        first.own_lines().into_iter().take_while(is_kept).take(MOST_LINES).collect();
    CompileError {
        message: lines.join("\n").trim_end_matches([' ', '|', '\n']).into(),
        others: errors.len() - 1,
        trap,
        location: first.location.clone(),
    }
}

/// Less the notes on how to silence it.
pub fn warning(warning: &Diagnostic) -> String {
    let is_kept = |line: &&str| !line.starts_with("help:") && !line.trim_start().starts_with("= ");
    let lines: Vec<&str> =
        warning.own_lines().into_iter().take_while(is_kept).take(MOST_LINES).collect();
    lines.join("\n").trim_end_matches([' ', '|', '\n']).into()
}

/// Less the links, and the notes on how to silence it.
pub fn with_advice(note: &Diagnostic) -> String {
    let is_kept = |line: &&str| !line.contains("https://") && !line.contains("`#[");
    let lines: Vec<&str> = note.own_lines().into_iter().filter(is_kept).take(MOST_LINES).collect();
    lines.join("\n").trim_end_matches([' ', '|', '\n']).into()
}

fn trap(error: &Diagnostic) -> Option<Mistake> {
    let its_code = error.code.as_deref().unwrap_or_default();
    let fits = |code, words| its_code == code && error.rendered.contains(words);
    TRAPS.iter().find(|(code, words, _)| fits(*code, *words)).map(|(.., id)| mistake::general(id))
}
