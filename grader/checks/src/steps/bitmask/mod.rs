//! Step 8: bitmasks.

mod diagnosis;
mod tally;

use fastrand::Rng;

pub(super) use self::diagnosis::{diagnose, plain_models};
pub(super) use self::tally::{Model, Rules};
use crate::blocked::BlockedBoard;
use crate::board::{Position, Square};
use crate::judge::{Check, Diagnosis, Exam};
use crate::motion::Motion;
use crate::step::{Purpose, Step};

pub(super) static STEP: Step = Step {
    number: 8,
    name: "step8-bitmask",
    title: "bitmasks",
    purpose: Purpose::Yardstick,
    previous: Some(&super::printer::STEP),
    points: 0,
    is_extra: true,
    optimized: false,
    text: text!("step8-bitmask"),
    glue: include_str!("glue.rs"),
    exam,
};

static RULES: Rules = Rules { is_symmetric: false, telling, models: plain_models };

fn exam(rng: &mut Rng) -> Exam {
    let mut few = telling();
    few.extend([(6, 3), (7, 5), (8, 4), (8, 9), (9, 12)].map(|(size, n)| scattered(size, n, rng)));
    let many = [(10, 35), (11, 55), (12, 80)].map(|(size, n)| scattered(size, n, rng));
    let wide = [(16, 2), (16, 0), (20, 2), (32, 1)].map(|(size, images)| {
        let strays: Vec<Square> = scattered(size, size / 2, rng).blocked;
        nearly_closed(size, images, strays)
    });
    // A counter that is wrong everywhere fails on a small board at once, not on a large one slowly.
    let large = |boards: &[BlockedBoard]| RULES.on(telling().iter().chain(boards).cloned());
    let (many, wide) = (large(&many), large(&wide));
    let checks = vec![
        Check::new("counts sizes 1 to 9", 3, RULES.empty(&[4, 5, 6, 1, 2, 3, 7, 8, 9])).by_size(),
        Check::new("gives the right answer twice in a row", 1, RULES.empty(&[4, 4, 5, 5]))
            .about_repeats(),
        Check::new("keeps off blocked squares", 3, RULES.on(few)).seeded(),
        Check::new("counts larger boards with many blocked squares", 2, many),
        Check::new("works up to size 32", 1, wide),
    ];
    Exam::new(checks, Diagnosis::new(STEP.text.mistakes, diagnose))
}

/// Small boards on which each mistake gives answers of its own.
fn telling() -> Vec<BlockedBoard> {
    let board = |size, squares: &[(usize, usize)]| {
        BlockedBoard::new(size, squares.iter().map(|&(row, col)| Square { row, col }))
    };
    vec![
        board(4, &[(0, 1)]),
        board(4, &[(3, 1)]),
        board(4, &[(1, 0), (1, 3)]),
        board(5, &[(2, 2)]),
        board(5, &[(3, 4), (0, 0), (3, 1), (1, 1)]),
        board(6, &[(5, 1), (2, 1), (2, 2)]),
        board(1, &[(0, 0)]),
    ]
}

fn scattered(size: usize, count: usize, rng: &mut Rng) -> BlockedBoard {
    let mut squares: Vec<Square> = Square::all(size).collect();
    rng.shuffle(&mut squares);
    BlockedBoard::new(size, squares.into_iter().take(count))
}

/// A board that is blocked but for the `strays`, and for up to four images of one solution. With all
/// four, those are symmetric. The size must be even, and no multiple of six.
pub(super) fn nearly_closed(size: usize, images: usize, strays: Vec<Square>) -> BlockedBoard {
    let stairs = (0..size / 2).map(|row| Square::new(row, (2 * row + size / 2 - 1) % size));
    let solution = stairs.flat_map(|queen| [queen, Motion::HalfTurn.square(queen, size)]);
    let motions = [Motion::Stay, Motion::Clockwise, Motion::LeftToRight, Motion::OverFalling];
    let planted =
        solution.flat_map(|queen| motions[..images].iter().map(move |m| m.square(queen, size)));
    let open = Position::new(size, planted.chain(strays));
    BlockedBoard::new(size, Square::all(size).filter(|&square| !open.has_queen(square)))
}
