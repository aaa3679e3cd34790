//! A case for steps 8 and 9: `count` on one board.

use std::sync::OnceLock;
use std::time::Duration;

use queens_runner::{Answer, Question};

use crate::blocked::BlockedBoard;
use crate::board::Square;
use crate::drawing::Drawing;
use crate::judge::{AnyCase, Case, QUICK, Wrong, any_cases};
use crate::steps::snippet;
use crate::verdict::Exhibit;

/// A longer list of squares is left to the drawing and the test that are shown with a failure.
const MOST_LISTED: usize = 8;

/// A mistake's id, and the total that a counter with that mistake gives.
pub(in crate::steps) type Model = (&'static str, fn(&BlockedBoard) -> usize);

/// What differs between the two steps.
pub(in crate::steps) struct Rules {
    /// Whether the step is promised blocked squares that every turn and mirroring leaves alone.
    pub is_symmetric: bool,
    /// Small boards with blocked squares, on which each of the models gives answers of its own.
    pub telling: fn() -> Vec<BlockedBoard>,
    pub models: fn() -> Vec<Model>,
}

impl Rules {
    pub fn on(&'static self, boards: impl IntoIterator<Item = BlockedBoard>) -> Vec<Tally> {
        let tally = |board| Tally { rules: self, board, expected: OnceLock::new() };
        boards.into_iter().map(tally).collect()
    }

    pub fn empty(&'static self, sizes: &[usize]) -> Vec<Tally> {
        self.on(sizes.iter().map(|&size| BlockedBoard::new(size, [])))
    }
}

#[derive(Clone)]
pub(in crate::steps) struct Tally {
    pub(super) rules: &'static Rules,
    pub(super) board: BlockedBoard,
    /// Counted when first needed, so that a step that nobody has started costs nothing.
    expected: OnceLock<u64>,
}

impl Tally {
    fn is_mostly_blocked(&self) -> bool {
        self.board.size > 12 && self.board.blocked.len() * 2 > self.board.size.pow(2)
    }

    fn expected(&self) -> u64 {
        *self.expected.get_or_init(|| match self.is_mostly_blocked() {
            true => self.board.solutions().len() as u64,
            false => self.board.count_on(1),
        })
    }
}

impl Case for Tally {
    fn question(&self) -> Question {
        self.board.question()
    }

    /// Room for step 4's solver, which is the slowest way to count.
    fn limit(&self) -> Duration {
        match self.board.size {
            ..=6 => 2 * QUICK,
            7..=8 => 10 * QUICK,
            _ => 50 * QUICK,
        }
    }

    fn assess(&self, answer: &Answer) -> Option<Result<(), Wrong>> {
        let total = answer.read().number()?;
        let symptom = if total > self.expected() { "too many" } else { "too few" };
        Some(if total == self.expected() {
            Ok(())
        } else {
            Err(Wrong::new(symptom, total.to_string()))
        })
    }

    fn exhibit(&self) -> Exhibit {
        let (BlockedBoard { size, blocked }, expected) = (&self.board, self.expected());
        let (call, test) = if blocked.len() <= MOST_LISTED {
            let call = format!("count({size}, &{})", snippet::list(blocked));
            (call.clone(), format!("assert_eq!({call}, {expected});"))
        } else {
            let setup = if self.is_mostly_blocked() {
                let open: Vec<Square> =
                    Square::all(*size).filter(|s| !blocked.contains(s)).collect();
                format!(
                    "let open = {};\n\
                     let squares = (0..{size}).flat_map(|row| (0..{size}).map(move |col| (row, col)));\n\
                     let blocked: Vec<_> = squares.filter(|square| !open.contains(square)).collect();",
                    snippet::list(&open)
                )
            } else {
                format!("let blocked = {};", snippet::list(blocked))
            };
            let call = format!("count({size}, &blocked)");
            let test = format!("{setup}\nassert_eq!({call}, {expected});");
            (format!("{call}, with {} of its {} squares blocked", blocked.len(), size * size), test)
        };
        // With every square blocked, a drawing would add nothing to the words.
        let given = (blocked.len() < size * size).then(|| Drawing::blocking(*size, blocked));
        Exhibit { call, given, expected: expected.to_string(), test }
    }

    fn simpler(&self) -> Vec<AnyCase> {
        let BlockedBoard { size, blocked } = &self.board;
        let mut boards: Vec<_> =
            (4..*size.min(&8)).map(|size| BlockedBoard::new(size, [])).collect();
        if self.is_mostly_blocked() {
            boards.extend(
                (blocked.len() < size * size).then(|| BlockedBoard::new(*size, Square::all(*size))),
            );
        } else if *size <= 8 {
            // On a larger board, each square that is opened makes the count slower.
            boards.extend(blocked.iter().map(|&square| {
                let opened = match self.rules.is_symmetric {
                    true => BlockedBoard::symmetric(*size, [square]).blocked,
                    false => vec![square],
                };
                BlockedBoard::new(*size, blocked.iter().copied().filter(|s| !opened.contains(s)))
            }));
        }
        any_cases(self.rules.on(boards))
    }
}
