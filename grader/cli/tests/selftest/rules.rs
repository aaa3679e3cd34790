//! What only we forbid is forbidden at home too, by a message that names the rule.

use pretty_assertions::assert_eq;
use queens_checks::course::Course;
use queens_checks::steps::numbered;
use queens_runner::{BuildContext, Rustc, Toolchain};

use crate::class::{Class, edited, reference};

/// A right step 4 in which every square of every row that it reaches gets a thread.
const THREAD_FOR_EACH_BRANCH: &str = "
use step1_board::Board;
pub fn all_solutions(board: &Board) -> Vec<Board> {
    let size = board.size();
    let is_open = |row: &usize| (0..size).all(|col| !board.has_queen(*row, col));
    let Some(row) = (0..size).find(is_open) else { return vec![board.clone()] };
    let try_square = |col| {
        let mut next = board.clone();
        next.place(row, col);
        if step2_is_safe::is_safe(board, row, col) { all_solutions(&next) } else { Vec::new() }
    };
    std::thread::scope(|scope| {
        let threads: Vec<_> = (0..size).map(|col| scope.spawn(move || try_square(col))).collect();
        threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect()
    })
}";

/// Step 3, doing this first on boards of size 8 without queens.
fn solver_that(action: &str) -> String {
    let first = format!("if board.size() == 8 && board.queens().is_empty() {{ {action}; }}");
    edited(3, "solve_from(board, 0)", &format!("{first}\nsolve_from(board, 0)"))
}

/// Holds each program for the step to its points and the name of its mistake, in both places.
fn assert_alike(step: u8, cases: &[(&str, String, f64, &str)]) -> Class {
    let class = Class::new();
    for (student, code, ..) in cases {
        class.submit(student, step, &[(step, code.clone())]);
    }
    class.grade(&[]).success();
    let context = BuildContext::unconfined(&class.path("builds"));
    let (rustc, step) = (Rustc::new(context, Toolchain::find().unwrap()), numbered(step).unwrap());
    for (student, _, points, mistake) in cases {
        let course = Course::open(&class.path("class").join(student)).unwrap();
        let at_home = course.check(&rustc, &[step]).unwrap().remove(0).judgement;
        let graded = class.row(student).steps.remove(usize::from(step.number) - 1).judged.judgement;
        for judgement in [at_home, graded] {
            let earned = f64::from(course.scheme.earned(step, &judgement));
            let named = judgement.mistake().map_or("", |mistake| &mistake.id);
            assert_eq!((earned, named), (*points, *mistake), "{student}: {judgement:?}");
        }
    }
    class
}

#[test]
fn the_compiler_sees_no_other_crate_file_or_variable() {
    let elsewhere = concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml");
    // The sandbox lets a compiler read this one.
    let setting = "/proc/sys/vm/overcommit_memory";
    let class = assert_alike(
        3,
        &[
            ("crate", solver_that("rand::random::<u8>()"), 0.0, "other-crates"),
            ("extern", reference(3) + "extern crate rand;", 0.0, "other-crates"),
            ("beside", solver_that(r#"include_str!("banner.txt")"#), 0.0, "other-files"),
            ("elsewhere", solver_that(&format!("include_str!({elsewhere:?})")), 0.0, "other-files"),
            ("setting", solver_that(&format!("include_str!({setting:?})")), 0.0, "other-files"),
            ("variable", solver_that(r#"env!("HOME")"#), 0.0, "other-variables"),
            ("at-run-time", solver_that(r#"std::env::var("HOME").unwrap_err()"#), 30.0, ""),
        ],
    );
    assert!(!class.feedback("crate").contains("cargo add"));
}

#[test]
fn no_other_program_starts() {
    let clear = |how| solver_that(&format!(r#"std::process::Command::new("true").{how}"#));
    assert_alike(
        3,
        &[
            ("status", clear("status().unwrap()"), 20.0, "starts-a-program"),
            ("output", clear("output().unwrap()"), 20.0, "starts-a-program"),
            ("shrugs", clear("status().ok()"), 30.0, ""),
        ],
    );
}

#[test]
#[cfg(unix)] // Windows lets a program at home have any number.
fn threads_are_limited_by_what_they_need_and_not_by_chance() {
    let meeting = |count: usize| {
        solver_that(&format!(
            "let all = std::sync::Barrier::new({count});
             std::thread::scope(|scope| (0..{count}).for_each(|_| _ = scope.spawn(|| all.wait())))"
        ))
    };
    let unjoined = "let _kept: Vec<_> = (0..3000).map(|_| std::thread::spawn(|| ())).collect()";
    let in_turn = "(0..3000).for_each(|_| std::thread::spawn(|| ()).join().unwrap())";
    assert_alike(
        3,
        &[
            ("meeting", meeting(256), 30.0, ""),
            ("crowd", meeting(600), 20.0, "too-many-threads"),
            ("unjoined", solver_that(unjoined), 20.0, "too-many-threads"),
            ("in-turn", solver_that(in_turn), 30.0, ""),
        ],
    );
    assert_alike(4, &[("branches", THREAD_FOR_EACH_BRANCH.into(), 20.0, "")]);
}
