//! Cuts a count into cases, so that a symmetric board is searched in only one of its eight
//! orientations.

use std::cmp::Ordering;

use crate::board::{Board, Lines, span};

/// Weights are in thirds of a solution, since three sides may tie.
pub const WHOLE: u64 = 3;

/// A board whose middle column, if it has one, is settled.
pub struct Case {
    pub board: Board,
    /// The rows that still need a queen.
    pub rows: Lines,
    pub rule: Rule,
}

/// Which solutions of a case are searched, and how many each stands for.
#[derive(Clone, Copy)]
pub enum Rule {
    /// All of them, each standing for this many.
    Each(u64),
    /// Those whose northern side has the highest rank.
    ///
    /// Each side of the board has a *split*: which of the lines along it have their queen in the
    /// one quadrant, and which in the other. Turning the board moves the four splits round.
    /// Mirroring it left to right turns the northern one into its complement, which has the same
    /// rank.
    NorthHighest,
}

/// One case for an even board. For an odd one, a case for each place of the middle column's queen.
pub fn cases(board: Board) -> Vec<Case> {
    let (size, middle) = (board.size, board.half());
    let symmetric = size > 1 && board.is_symmetric();
    let rule = if symmetric { Rule::NorthHighest } else { Rule::Each(1) };
    if size.is_multiple_of(2) {
        return vec![Case { board, rows: span(0..size), rule }];
    }
    let rows = if symmetric { 0..middle + 1 } else { 0..size };
    rows.filter(|&row| board.is_open(row, middle))
        .map(|row| {
            let mut case = Case { board, rows: span(0..size) ^ 1 << row, rule };
            case.board.place(row, middle);
            if symmetric && row != middle {
                // The middle row's queen is never as far from the centre as this one, or they would
                // share a diagonal. So in just one orientation is this one to the north, and that
                // one to the east and farther.
                for col in 0..size - row {
                    case.board.block(middle, col);
                }
                case.rule = Rule::Each(8);
            }
            case
        })
        .collect()
}

impl Rule {
    /// Whether to search this northern split, rather than its mirror image.
    pub fn admits(self, half: usize, north: Lines) -> bool {
        matches!(self, Self::Each(_)) || north == unmirrored(half, north)
    }

    /// How another side's split ranks against the northern one. Lines are numbered from the board's
    /// edge.
    pub fn compare(self, half: usize, other: Lines, north: Lines) -> Ordering {
        match self {
            Self::Each(_) => Ordering::Less,
            Self::NorthHighest => unmirrored(half, other).cmp(&unmirrored(half, north)),
        }
    }

    /// The weight of a solution in which this many other sides tie with the north. It is found once
    /// for each.
    pub fn weight(self, ties: usize) -> u64 {
        match self {
            Self::Each(solutions) => WHOLE * solutions,
            Self::NorthHighest => WHOLE * 8 / (1 + ties as u64),
        }
    }
}

/// The one of a split and its complement that stands for both. Its value is their rank.
fn unmirrored(half: usize, split: Lines) -> Lines {
    // Preferring the smaller set means that only half of the quadrants' lists are ever needed.
    std::cmp::min_by_key(split, split ^ span(0..half), |lines| (lines.count_ones(), *lines))
}
