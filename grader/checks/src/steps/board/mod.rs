//! Step 1: the board.

mod diagnosis;
mod script;
#[cfg(test)]
mod tests;

use fastrand::Rng;

use self::script::{Edit, Look, Other, Script};
use crate::board::Square;
use crate::judge::{Check, Diagnosis, Exam};
use crate::step::{Purpose, Step};

pub(super) static STEP: Step = Step {
    number: 1,
    name: "step1-board",
    title: "the board",
    purpose: Purpose::Board,
    previous: None,
    points: 10,
    is_extra: false,
    optimized: false,
    text: text!("step1-board"),
    glue: include_str!("glue.rs"),
    exam,
};

const LARGEST: usize = 16;

fn exam(rng: &mut Rng) -> Exam {
    use Edit::{Place, Remove};
    let (one, other, beside) = (Square::new(0, 2), Square::new(2, 1), Square::new(0, 1));
    let sizes = (1..=LARGEST).map(|size| Script::new(size, [], Look::Size));
    let each_square = |look| {
        let squares =
            [1, 2, 3, 8].into_iter().flat_map(|size| Square::all(size).map(move |s| (size, s)));
        squares.map(move |(size, square)| Script::new(size, [Place(square)], look))
    };
    let empty_and_full = |look| {
        let backwards: Vec<Edit> = Square::all(3).map(Place).collect();
        [Script::new(3, [], look), Script::new(3, backwards.into_iter().rev(), look)]
    };
    let placing = |look| each_square(look).chain(empty_and_full(look));
    let removing = Square::all(3).map(|gone| {
        Script::new(3, Square::all(3).map(Place).chain([Remove(gone)]), Look::HasQueen)
    });
    let repeats = [
        vec![Place(one), Place(one)],
        vec![Remove(one)],
        vec![Place(one), Remove(beside), Remove(other)],
        vec![Place(one), Place(one), Remove(one)],
        vec![Place(one), Place(other), Remove(one), Remove(one)],
        vec![Place(one), Remove(one), Place(one)],
    ];
    let both_looks = |size, edits: Vec<Edit>| {
        [Look::HasQueen, Look::Queens].map(|look| Script::new(size, edits.clone(), look))
    };
    let copy = Script::new(3, [Place(one), Place(other)], Look::BeforeCopyChanged);
    let histories = [
        vec![Place(other), Place(one)],
        vec![Place(one), Remove(one)],
        vec![Place(one), Place(other), Place(beside), Remove(one), Place(other)],
        vec![Place(one)],
    ];
    let equals = histories.into_iter().flat_map(|edits| {
        let others = [Other::Same, Other::Transposed, Other::Larger];
        others.map(|other| Script::new(3, edits.clone(), Look::Equals(other)))
    });
    let mixed = (2..=LARGEST).flat_map(|size| both_looks(size, shuffle_about(size, rng)));
    let numbered = [1, 2, 3, 8, 11].into_iter().flat_map(|size| {
        (0..size * size).map(move |index| Script::new(size, [], Look::SquareAt(index)))
    });
    let checks = vec![
        Check::new("size gives the size", 1, sizes),
        Check::new("has_queen finds the queens that were placed", 2, placing(Look::HasQueen))
            .resting_on(&[]),
        Check::new("queens lists them in reading order", 2, placing(Look::Queens))
            .resting_on(&[6, 1]),
        Check::new("remove takes off one queen", 2, removing).resting_on(&[1]),
        Check::new(
            "placing or removing twice changes nothing",
            1,
            repeats.into_iter().flat_map(|edits| both_looks(3, edits)),
        ),
        Check::new(
            "copies, ==, many moves and sizes up to 16",
            1,
            mixed.chain([copy]).chain(equals),
        ),
        Check::new("square_at turns an index into a square", 1, numbered).resting_on(&[]),
    ];
    Exam::new(checks, Diagnosis::new(STEP.text.mistakes, diagnosis::diagnose))
}

/// Moves that each change the board, and that reach its far corner.
fn shuffle_about(size: usize, rng: &mut Rng) -> Vec<Edit> {
    let mut squares: Vec<Square> = Square::all(size).collect();
    let corner = squares.pop().expect("no board is empty");
    rng.shuffle(&mut squares);
    squares.truncate(size + 1);
    let mut edits: Vec<Edit> = squares.iter().chain([&corner]).copied().map(Edit::Place).collect();
    edits.extend(squares.iter().copied().step_by(3).map(Edit::Remove));
    edits
}
