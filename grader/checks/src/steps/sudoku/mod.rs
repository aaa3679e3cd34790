//! Step 10: sudoku.

mod case;
mod diagnosis;
mod grid;
mod puzzles;

use fastrand::Rng;

use self::case::Task;
use self::grid::Grid;
use self::puzzles::{ambiguous, hopeless, proper};
use crate::judge::{Check, Diagnosis, Exam};
use crate::step::{Purpose, Step};

pub(super) static STEP: Step = Step {
    number: 10,
    name: "step10-sudoku",
    title: "sudoku",
    purpose: Purpose::Practice,
    previous: None,
    points: 0,
    is_extra: true,
    optimized: false,
    text: text!("step10-sudoku"),
    glue: include_str!("glue.rs"),
    exam,
};

fn exam(rng: &mut Rng) -> Exam {
    // Most are the same with every seed, so that what passes with one passes with another.
    let mut fixed = Rng::with_seed(0);
    let mut draw = |kind: fn(usize, &mut Rng) -> Grid, size| {
        let mut grids: Vec<Grid> =
            (0..if size == 4 { 8 } else { 2 }).map(|_| kind(size, &mut fixed)).collect();
        grids.push(kind(size, rng));
        grids
    };
    let [one, several, none] =
        [proper, ambiguous, hopeless].map(|kind| [draw(kind, 4), draw(kind, 9)]);
    let solvable = |at: usize, size| {
        [&puzzles::one_short(size)[..], &one[at], &several[at], &[Grid::empty(size)]].concat()
    };
    let mixed =
        (0..2).flat_map(|at| [&one, &several, &none].map(|kind| kind[at].clone())).flatten();
    let checks = vec![
        Check::new("solves size 4", 3, Task::Solve.on(solvable(0, 4))),
        Check::new("solves size 9", 3, Task::Solve.on(solvable(1, 9))),
        Check::new(
            "leaves a puzzle with no solution as it was, but solves others",
            2,
            Task::Solve.on(none.concat()),
        )
        .beside(0),
        Check::new("tells one solution from none and from several", 3, Task::IsUnique.on(mixed)),
        Check::new(
            "stops looking once the answer is known",
            1,
            Task::IsUnique.on([4, 9].map(Grid::empty)),
        )
        .beside(3),
    ];
    Exam::new(checks, Diagnosis::new(STEP.text.mistakes, diagnosis::diagnose))
}
