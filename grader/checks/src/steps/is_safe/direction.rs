//! Where an attacking queen stands, seen from the square in question.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use crate::board::{Line, Square};

/// How the queen's row and column compare with the square's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Direction(pub(super) Ordering, pub(super) Ordering);

impl Direction {
    pub(super) const HERE: Direction = Direction(Equal, Equal);
    pub(super) const AROUND: [Direction; 8] = [
        Direction(Equal, Less),
        Direction(Equal, Greater),
        Direction(Less, Equal),
        Direction(Greater, Equal),
        Direction(Less, Less),
        Direction(Greater, Greater),
        Direction(Less, Greater),
        Direction(Greater, Less),
    ];

    /// The direction of a queen that attacks the square or stands on it.
    pub(super) fn of(queen: Square, square: Square) -> Option<Direction> {
        let (rows, cols) = (queen.row.abs_diff(square.row), queen.col.abs_diff(square.col));
        (rows == 0 || cols == 0 || rows == cols)
            .then(|| Direction(queen.row.cmp(&square.row), queen.col.cmp(&square.col)))
    }

    pub(super) fn line(self) -> Line {
        match self {
            Direction(Equal, _) => Line::Row,
            Direction(_, Equal) => Line::Column,
            Direction(row, col) if row == col => Line::Falling,
            _ => Line::Rising,
        }
    }

    pub(super) fn opposite(self) -> Direction {
        Direction(self.0.reverse(), self.1.reverse())
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Direction(Equal, Equal) => "on the square itself",
            Direction(Equal, Less) => "to the left",
            Direction(Equal, Greater) => "to the right",
            Direction(Less, Equal) => "straight above",
            Direction(Greater, Equal) => "straight below",
            Direction(Less, Less) => "up and to the left",
            Direction(Less, Greater) => "up and to the right",
            Direction(Greater, Less) => "down and to the left",
            Direction(Greater, Greater) => "down and to the right",
        }
    }
}
