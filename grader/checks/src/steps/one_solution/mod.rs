//! Step 3: one solution.

use fastrand::Rng;

use super::puzzle::{self, Task, boards};
use crate::board::Position;
use crate::judge::{Check, Diagnosis, Exam};
use crate::search::first_solution;
use crate::step::{Purpose, Step};

pub(super) static STEP: Step = Step {
    number: 3,
    name: "step3-one-solution",
    title: "one solution",
    purpose: Purpose::OneSolution,
    previous: Some(&super::is_safe::STEP),
    points: 30,
    is_extra: false,
    optimized: false,
    text: text!("step3-one-solution"),
    glue: include_str!("glue.rs"),
    exam,
};

fn exam(rng: &mut Rng) -> Exam {
    let check = |title, weight, boards| Check::new(title, weight, Task::One.on(boards));
    let (solvable, hopeless): (Vec<Position>, Vec<Position>) =
        boards::with_few_queens(rng).into_iter().partition(|given| first_solution(given).is_some());
    let checks = vec![
        check("solves sizes 1, 4, 5, 6 and 7", 6, boards::empty(&[1, 4, 5, 6, 7])).by_size(),
        check("solves size 8", 10, boards::empty(&[8])),
        check("says false for sizes 2 and 3, but not for every size", 4, boards::empty(&[2, 3]))
            .beside(0),
        check("gives the right answer twice in a row", 2, boards::empty(&[4, 4, 5, 5]))
            .about_repeats(),
        check("keeps the given queens", 3, solvable).seeded(),
        check("leaves a board with no solution as it was, but solves others", 2, hopeless)
            .beside(0),
        check("finishes large, nearly full boards", 3, boards::nearly_full(rng)).seeded(),
    ];
    Exam::new(checks, Diagnosis::new(STEP.text.mistakes, puzzle::diagnose))
}
