//! Step 4: all the solutions.

use fastrand::Rng;

use super::puzzle::{self, Task, boards};
use crate::judge::{Check, Diagnosis, Exam};
use crate::step::{Purpose, Step};

pub(super) static STEP: Step = Step {
    number: 4,
    name: "step4-all-solutions",
    title: "all solutions",
    purpose: Purpose::AllSolutions,
    previous: Some(&super::one_solution::STEP),
    points: 20,
    is_extra: false,
    optimized: false,
    text: text!("step4-all-solutions", mistakes: "step3-one-solution"),
    glue: include_str!("glue.rs"),
    exam,
};

fn exam(rng: &mut Rng) -> Exam {
    let check = |title, weight, boards| Check::new(title, weight, Task::All.on(boards));
    let checks = vec![
        check("finds every solution for sizes 1, 4, 5 and 6", 3, boards::empty(&[1, 4, 5, 6]))
            .by_size(),
        // A search that runs away does so here, and not in the long time that size 8 is allowed.
        check("finds all 40 for size 7", 1, boards::empty(&[7])),
        check("finds all 92 for size 8", 7, boards::empty(&[8])),
        check("finds none for sizes 2 and 3, but some for another size", 2, boards::empty(&[2, 3]))
            .beside(0),
        check("gives the right answer twice in a row", 2, boards::empty(&[4, 4, 5, 5]))
            .about_repeats(),
        check("keeps the given queens", 3, boards::with_few_queens(rng)).seeded(),
        check("finishes large, nearly full boards", 2, boards::nearly_full(rng)).seeded(),
    ];
    Exam::new(checks, Diagnosis::new(STEP.text.mistakes, puzzle::diagnose))
}
