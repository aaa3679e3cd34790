//! Step 5: the printer.

mod flaw;
mod layout;
mod printout;
#[cfg(test)]
mod tests;

use fastrand::Rng;

pub use self::layout::NO_SOLUTION;
pub use self::printout::Printout;
use crate::board::{Position, Square};
use crate::judge::{Check, Diagnosis, Exam};
use crate::step::{Purpose, Step, StepText};

pub(super) static STEP: Step = Step {
    number: 5,
    name: "step5-printer",
    title: "the printer",
    purpose: Purpose::Printer,
    previous: Some(&super::all_solutions::STEP),
    points: 15,
    is_extra: false,
    optimized: false,
    text: StepText {
        manifest_end: course_file!("step5-printer/starter/manifest-end.toml"),
        ..text!("step5-printer")
    },
    glue: include_str!("glue.rs"),
    exam,
};

fn exam(rng: &mut Rng) -> Exam {
    // No turn or mirroring of the first two looks like another, so either tells which was made.
    let boards = [
        Position::of(3, &[(0, 1), (2, 2)]),
        Position::of(4, &[(0, 0), (0, 1), (0, 3), (2, 1), (3, 1)]),
        Position::empty(2),
        Position::of(1, &[(0, 0)]),
        Position::new(2, Square::all(2)),
        Position::new(8, [0, 4, 7, 5, 2, 6, 1, 3].into_iter().enumerate().map(Square::from)),
        Position::new(11, (0..14).map(|_| Square::new(rng.usize(..11), rng.usize(..11)))),
    ];
    let checks = vec![
        Check::new("matrix prints 1 and 0", 4, boards.clone().map(Printout::Matrix)).seeded(),
        Check::new("picture prints Q and .", 3, boards.map(Printout::Picture))
            .seeded()
            .resting_on(&[]),
        Check::new("one_solution_text prints a solution", 3, [4, 1, 6, 8].map(Printout::One))
            .by_size()
            .resting_on(&[0]),
        Check::new(
            "one_solution_text says when there is none, and solves others",
            1,
            [2, 3].map(Printout::One),
        )
        .beside(2)
        .resting_on(&[]),
        Check::new("all_solutions_text prints every solution", 3, [4, 1, 5, 8].map(Printout::All))
            .by_size()
            .resting_on(&[0])
            .needing(super::all_solutions::STEP.number),
        Check::new(
            "all_solutions_text says when there is none, and solves others",
            1,
            [2, 3].map(Printout::All),
        )
        .beside(4)
        .resting_on(&[])
        .needing(super::all_solutions::STEP.number),
    ];
    Exam::new(checks, Diagnosis::new(STEP.text.mistakes, printout::diagnose))
}
