//! `[[checks]]`: the instructor's own, each a board to put to a step.

use anyhow::{Context, Result, bail, ensure};
use queens_checks::board::{Position, Square};
use queens_checks::scheme::{OwnCheck, Scheme};
use queens_checks::steps::seeded_board;
use queens_checks::text::checksum;
use serde::Deserialize;

use super::range::Weight;
use super::{course, steps};
use crate::assignment::Assignment;

/// The largest board that the lessons promise.
const LARGEST: usize = 16;
const MOST_IN_A_STEP: usize = 20;

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct CheckEntry {
    /// A number or a name.
    step: toml::Value,
    #[serde(deserialize_with = "course::line")]
    title: String,
    weight: Option<Weight>,
    size: usize,
    queens: Option<Vec<Vec<usize>>>,
    random: Option<usize>,
}

impl CheckEntry {
    pub(super) fn add_to(
        &self,
        scheme: &mut Scheme,
        assignment: &dyn Assignment,
        seed: u64,
    ) -> Result<()> {
        let name = self.step.as_str().map_or_else(|| self.step.to_string(), String::from);
        let step = steps::find(&assignment.scheme(), &name)?;
        let (number, title) = (step.number(), self.title.clone());
        ensure!(scheme.has(step), "step {number} is dropped");
        ensure!(
            scheme.own_checks(step).count() < MOST_IN_A_STEP,
            "a step may have {MOST_IN_A_STEP} checks of your own at most"
        );
        ensure!(
            scheme.checks(step).iter().all(|other| other.title != title),
            "step {number} has another check with this title"
        );
        let weight = self.weight.map_or(1, |Weight(weight)| weight);
        let check = OwnCheck { step: number, title, weight, board: self.board(seed)? };
        assignment.admits(&check).map_err(anyhow::Error::msg)?;
        scheme.own_checks.push(check);
        Ok(())
    }

    fn board(&self, seed: u64) -> Result<Position> {
        let size = self.size;
        ensure!((1..=LARGEST).contains(&size), "the size must be from 1 to {LARGEST}");
        if let Some(count) = self.random {
            ensure!(self.queens.is_none(), "give `queens` or `random`, not both");
            ensure!(
                count <= size,
                "a board of size {size} has room for {size} queens, not {count}"
            );
            return seeded_board(size, count, seed ^ checksum(&self.title))
                .with_context(|| format!("size {size} has no solution to draw queens from"));
        }
        self.queens.iter().flatten().try_fold(Position::empty(size), |board, queen| {
            let &[row, col] = &queen[..] else { bail!("a queen is [row, column], not {queen:?}") };
            let square = Square { row, col };
            ensure!(
                row.max(col) < size,
                "{square} is off the board: rows and columns count from 0 to {}",
                size - 1
            );
            ensure!(!board.has_queen(square), "{square} is given twice");
            Ok(board.with(square))
        })
    }
}
