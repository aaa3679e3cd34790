//! A case for step 6: one call to one of its three functions.

use std::time::Duration;

use queens_runner::{Answer, Question};

use crate::board::Position;
use crate::drawing::Drawing;
use crate::judge::{AnyCase, Case, QUICK, Wrong, any_cases};
use crate::motion::{Motion, families};
use crate::steps::puzzle::Task;
use crate::steps::snippet;
use crate::text::counted;
use crate::verdict::Exhibit;
use crate::{assess, search};

#[derive(Clone, Debug)]
pub(super) enum SymmetryCase {
    Rotate(Position),
    Mirror(Position),
    Fundamental(usize),
}

impl SymmetryCase {
    fn name(&self) -> &'static str {
        match self {
            SymmetryCase::Rotate(_) => "rotate",
            SymmetryCase::Mirror(_) => "mirror",
            SymmetryCase::Fundamental(_) => "fundamental",
        }
    }

    /// What `rotate` or `mirror` should do.
    pub(super) fn motion(&self) -> Motion {
        if matches!(self, SymmetryCase::Rotate(_)) {
            Motion::Clockwise
        } else {
            Motion::LeftToRight
        }
    }

    /// A call to `rotate` or `mirror`, whichever this is, on another board.
    pub(super) fn on(&self, board: Position) -> SymmetryCase {
        if matches!(self, SymmetryCase::Rotate(_)) {
            SymmetryCase::Rotate(board)
        } else {
            SymmetryCase::Mirror(board)
        }
    }
}

impl Case for SymmetryCase {
    fn on_board(&self, board: &Position) -> Result<Vec<AnyCase>, String> {
        Ok(any_cases([SymmetryCase::Rotate(board.clone()), SymmetryCase::Mirror(board.clone())]))
    }

    fn question(&self) -> Question {
        match self {
            SymmetryCase::Rotate(board) | SymmetryCase::Mirror(board) => {
                board.question(self.name())
            }
            SymmetryCase::Fundamental(size) => Question::new(self.name()).number(*size),
        }
    }

    fn limit(&self) -> Duration {
        match *self {
            SymmetryCase::Fundamental(size) => Task::All.limit(size, size) + QUICK,
            _ => QUICK,
        }
    }

    fn assess(&self, answer: &Answer) -> Option<Result<(), Wrong>> {
        let mut reader = answer.read();
        Some(match self {
            SymmetryCase::Rotate(board) | SymmetryCase::Mirror(board) => {
                assess_image(&self.motion().position(board), &Position::read(&mut reader)?)
            }
            SymmetryCase::Fundamental(size) => {
                assess_families(*size, &reader.list(Position::read)?)
            }
        })
    }

    fn exhibit(&self) -> Exhibit {
        let name = self.name();
        match self {
            SymmetryCase::Rotate(board) | SymmetryCase::Mirror(board) => {
                let queens = snippet::list(self.motion().position(board).queens());
                Exhibit {
                    call: format!("{name}(&board) {}", snippet::on(board)),
                    given: Some(Drawing::plain(board)),
                    expected: format!(
                        "the board {}, with the queens {queens}",
                        self.motion().name()
                    ),
                    test: format!(
                        "{}assert_eq!({name}(&board).size(), {});\n\
                         assert_eq!({name}(&board).queens(), {queens});",
                        snippet::board(board, false),
                        board.size()
                    ),
                }
            }
            SymmetryCase::Fundamental(size) => {
                let count = families_of(*size, &Motion::ALL).len();
                Exhibit {
                    call: format!("{name}({size})"),
                    given: None,
                    expected: format!("{}: one from each family", counted(count, "solution")),
                    test: format!("assert_eq!({name}({size}).len(), {count});"),
                }
            }
        }
    }

    fn simpler(&self) -> Vec<AnyCase> {
        match self {
            SymmetryCase::Rotate(board) | SymmetryCase::Mirror(board)
                if board.queens().len() > 1 =>
            {
                any_cases(board.queens().iter().map(|&queen| self.on(board.without(queen))))
            }
            SymmetryCase::Fundamental(size) => any_cases((4..*size).map(SymmetryCase::Fundamental)),
            _ => Vec::new(),
        }
    }
}

/// The solutions of a size, grouped by what these motions make of them.
pub(super) fn families_of(size: usize, motions: &[Motion]) -> Vec<Vec<Position>> {
    families(&search::solutions(&Position::empty(size)), motions)
}

fn assess_image(expected: &Position, image: &Position) -> Result<(), Wrong> {
    if image.size() != expected.size() {
        Err(Wrong::new("size", format!("a board of size {}", image.size())))
    } else if image != expected {
        let summary = format!("the queens {}", snippet::list(image.queens()));
        Err(Wrong::new("moved wrongly", summary).drawn(Drawing::plain(image)))
    } else {
        Ok(())
    }
}

fn assess_families(size: usize, boards: &[Position]) -> Result<(), Wrong> {
    let total = counted(boards.len(), "board");
    let (empty, opening) = (Position::empty(size), format!("{total}, among them one"));
    boards.iter().try_for_each(|board| assess::solution(&empty, board, &opening))?;

    let kept = families(boards, &Motion::ALL);
    if let Some(family) = kept.iter().find(|family| family.len() > 1) {
        let motion = Motion::ALL.into_iter().find(|m| m.position(&family[0]) == family[1]);
        let (symptom, what) = match motion {
            Some(Motion::Stay) | None => ("repeated", "twice".into()),
            Some(motion) => ("related", format!("and the same {}", motion.name())),
        };
        let wrong = Wrong::new(symptom, format!("{total}, among them this one {what}"));
        return Err(wrong.drawn(Drawing::plain(&family[0])));
    }
    let is_kept = |family: &&Vec<Position>| boards.iter().any(|board| family.contains(board));
    match families_of(size, &Motion::ALL).iter().find(|family| !is_kept(family)) {
        Some(missed) => {
            Err(Wrong::new("missed", format!("{total}, with none from this one's family"))
                .drawn(Drawing::plain(&missed[0])))
        }
        None => Ok(()),
    }
}

/// Boards whose eight images all differ, so that an answer tells which motion was made.
pub(super) fn lopsided() -> [Position; 3] {
    [
        Position::of(4, &[(0, 1)]),
        Position::of(3, &[(0, 0), (0, 1)]),
        Position::of(5, &[(0, 0), (0, 3), (1, 3), (2, 2), (4, 1)]),
    ]
}
