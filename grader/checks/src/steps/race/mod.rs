//! Step 9: the race. These checks ask for right answers. The grader does the timing.

use fastrand::Rng;

use super::bitmask::{self, Model, Rules, nearly_closed, plain_models};
use crate::blocked::BlockedBoard;
use crate::board::Square;
use crate::judge::{Check, Diagnosis, Exam};
use crate::motion::{Motion, families};
use crate::step::{Purpose, Step, StepText};

pub(super) static STEP: Step = Step {
    number: 9,
    name: "step9-race",
    title: "the race",
    purpose: Purpose::Race,
    previous: Some(&super::printer::STEP),
    points: 0,
    is_extra: true,
    optimized: true,
    text: StepText {
        manifest_end: course_file!("step9-race/starter/manifest-end.toml"),
        ..text!("step9-race", mistakes: "step9-race", "step8-bitmask")
    },
    glue: include_str!("glue.rs"),
    exam,
};

static RULES: Rules = Rules { is_symmetric: true, telling, models };

fn exam(rng: &mut Rng) -> Exam {
    let mut blocked = |parity, sizes: [usize; 3]| {
        let seeded = sizes.map(|size| {
            let squares = (0..size / 5).map(|_| Square::new(rng.usize(..size), rng.usize(..size)));
            BlockedBoard::symmetric(size, squares)
        });
        RULES.on(telling().into_iter().filter(|board| board.size % 2 == parity).chain(seeded))
    };
    let wide = [telling().remove(0), nearly_closed(16, 4, Vec::new())];
    let checks = vec![
        Check::new("counts even sizes", 2, RULES.empty(&[4, 6, 2, 8, 10])).by_size(),
        Check::new("counts odd sizes", 2, RULES.empty(&[5, 7, 1, 3, 9])).by_size(),
        Check::new("gives the right answer twice in a row", 1, RULES.empty(&[4, 4, 6, 6]))
            .about_repeats(),
        Check::new("keeps off blocked squares on even sizes", 3, blocked(0, [6, 8, 10])).seeded(),
        Check::new("keeps off blocked squares on odd sizes", 3, blocked(1, [7, 9, 11])).seeded(),
        Check::new("works up to size 16", 1, RULES.on(wide)),
    ];
    Exam::new(checks, Diagnosis::new(STEP.text.mistakes, bitmask::diagnose))
}

/// Small boards with corners, edges, middle lines and the centre blocked.
fn telling() -> Vec<BlockedBoard> {
    let boards = [
        (4, 0, 1),
        (5, 0, 0),
        (5, 0, 2),
        (5, 2, 2),
        (6, 1, 1),
        (7, 0, 1),
        (7, 1, 3),
        (8, 0, 0),
        (1, 0, 0),
    ];
    boards.map(|(size, row, col)| BlockedBoard::symmetric(size, [Square { row, col }])).into()
}

fn models() -> Vec<Model> {
    let mut models = plain_models();
    models.extend::<[Model; 5]>([
        ("middle-doubled", |board| 2 * (left(board) + middle(board))),
        ("middle-dropped", |board| 2 * left(board)),
        ("not-doubled", left),
        ("not-doubled", |board| left(board) + middle(board)),
        ("times-eight", |board| 8 * families(&board.solutions(), &Motion::ALL).len()),
    ]);
    models
}

/// The solutions whose top queen is left of the middle.
fn left(board: &BlockedBoard) -> usize {
    board.solutions().iter().filter(|solution| solution.queens()[0].col < board.size / 2).count()
}

/// The solutions whose top queen is in the middle column, which only an odd size has.
fn middle(board: &BlockedBoard) -> usize {
    board.solutions().len() - 2 * left(board)
}
