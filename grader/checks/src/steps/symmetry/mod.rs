//! Step 6: symmetry.

mod case;
mod diagnosis;

use fastrand::Rng;

use self::case::{SymmetryCase, lopsided};
use crate::board::{Position, Square};
use crate::judge::{Check, Diagnosis, Exam};
use crate::step::{Purpose, Step};

pub(super) static STEP: Step = Step {
    number: 6,
    name: "step6-symmetry",
    title: "symmetry",
    purpose: Purpose::Practice,
    previous: Some(&super::printer::STEP),
    points: 0,
    is_extra: true,
    optimized: false,
    text: text!("step6-symmetry"),
    glue: include_str!("glue.rs"),
    exam,
};

fn exam(rng: &mut Rng) -> Exam {
    let mut boards = lopsided().to_vec();
    boards.extend([Position::empty(2), Position::of(1, &[(0, 0)])]);
    for size in [5, 8, 11] {
        let queens = (0..size).map(|_| Square::new(rng.usize(..size), rng.usize(..size)));
        boards.push(Position::new(size, queens));
    }
    let families = |title, weight, sizes: &[usize]| {
        Check::new(title, weight, sizes.iter().copied().map(SymmetryCase::Fundamental))
    };
    let checks = vec![
        Check::new(
            "rotate turns a quarter clockwise",
            2,
            boards.iter().cloned().map(SymmetryCase::Rotate),
        )
        .seeded(),
        Check::new("mirror swaps left and right", 2, boards.into_iter().map(SymmetryCase::Mirror))
            .seeded()
            .resting_on(&[]),
        families("keeps one board of each family for sizes 1 to 7", 3, &[5, 4, 6, 7, 1, 2, 3])
            .by_size(),
        families("finds the 12 families of size 8", 2, &[8]),
        families("gives the right answer twice in a row", 1, &[4, 4, 5, 5]).about_repeats(),
    ];
    Exam::new(checks, Diagnosis::new(STEP.text.mistakes, diagnosis::diagnose))
}
