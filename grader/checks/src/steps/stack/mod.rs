//! Step 7: the stack.

mod case;
mod diagnosis;
mod replay;
mod threats;

use fastrand::Rng;

use self::case::StackCase;
use super::puzzle::boards;
use crate::board::{Position, Square};
use crate::judge::{Check, Diagnosis, Exam};
use crate::step::{Purpose, Step, StepText};

pub(super) static STEP: Step = Step {
    number: 7,
    name: "step7-stack",
    title: "the stack",
    purpose: Purpose::Practice,
    previous: Some(&super::printer::STEP),
    points: 0,
    is_extra: true,
    optimized: false,
    text: StepText {
        manifest_end: course_file!("step7-stack/starter/manifest-end.toml"),
        ..text!("step7-stack")
    },
    glue: include_str!("glue.rs"),
    exam,
};

fn exam(rng: &mut Rng) -> Exam {
    let search = |title, weight, boards: Vec<Position>| {
        Check::new(title, weight, boards.into_iter().map(StackCase::Search))
    };
    let checks = vec![
        Check::new(
            "threatened lists the attacked squares",
            4,
            crowded(rng).map(StackCase::Threatened),
        ),
        search("searches sizes 1 to 6 by the rules", 5, boards::empty(&[4, 5, 6, 1, 2, 3])),
        // A search that goes round in circles shows it far sooner on size 4.
        search("passes all 92 solutions of size 8", 3, boards::empty(&[4, 8])),
        search("is right when started again", 1, boards::empty(&[4, 4, 5, 5])).about_repeats(),
        search("keeps the given queens", 2, boards::with_few_queens(rng)),
        search("finishes large, nearly full boards", 1, boards::nearly_full(rng)),
        Check::new("is lazy: begins a search that would never end", 4, [StackCase::Begin]),
    ];
    Exam::new(checks, Diagnosis::new(STEP.text.mistakes, diagnosis::diagnose))
}

fn crowded(rng: &mut Rng) -> impl Iterator<Item = Position> {
    let seeded = [(5, 2), (8, 3), (8, 6), (11, 4)].map(|(size, queens)| {
        Position::new(size, (0..queens).map(|_| Square::new(rng.usize(..size), rng.usize(..size))))
    });
    threats::telling().into_iter().chain(boards::empty(&[1, 3])).chain(seeded)
}
