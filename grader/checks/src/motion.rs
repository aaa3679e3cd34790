//! The eight ways to turn or mirror a board.

use crate::board::{Position, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Stay,
    Clockwise,
    HalfTurn,
    Anticlockwise,
    LeftToRight,
    TopToBottom,
    OverFalling,
    OverRising,
}

use Motion::*;

impl Motion {
    pub const TURNS: [Motion; 4] = [Stay, Clockwise, HalfTurn, Anticlockwise];
    /// The turns, then each of them followed by a mirroring from left to right.
    pub const ALL: [Motion; 8] = [
        Stay,
        Clockwise,
        HalfTurn,
        Anticlockwise,
        LeftToRight,
        OverFalling,
        TopToBottom,
        OverRising,
    ];

    /// What the motion does to a board, as words that follow "the board".
    pub fn name(self) -> &'static str {
        match self {
            Stay => "unchanged",
            Clockwise => "turned a quarter clockwise",
            HalfTurn => "turned half way round",
            Anticlockwise => "turned a quarter anticlockwise",
            LeftToRight => "mirrored left to right",
            TopToBottom => "mirrored top to bottom",
            OverFalling => "mirrored in the falling diagonal (\\)",
            OverRising => "mirrored in the rising diagonal (/)",
        }
    }

    pub fn square(self, square: Square, size: usize) -> Square {
        let swaps = matches!(self, Clockwise | Anticlockwise | OverFalling | OverRising);
        let flips_rows = matches!(self, HalfTurn | Anticlockwise | TopToBottom | OverRising);
        let flips_cols = matches!(self, HalfTurn | Clockwise | LeftToRight | OverRising);
        let Square { row, col } = if swaps { square.transposed() } else { square };
        let flip = |index, flips| if flips { size - 1 - index } else { index };
        Square::new(flip(row, flips_rows), flip(col, flips_cols))
    }

    pub fn position(self, position: &Position) -> Position {
        position.map(|queen| self.square(queen, position.size()))
    }
}

/// The positions in groups that these motions turn into each other, in order of first appearance.
/// Any two of the motions in a row must make one of them.
pub fn families(positions: &[Position], motions: &[Motion]) -> Vec<Vec<Position>> {
    let mut families: Vec<Vec<Position>> = Vec::new();
    for position in positions {
        let images: Vec<Position> = motions.iter().map(|m| m.position(position)).collect();
        match families.iter_mut().find(|family| images.contains(&family[0])) {
            Some(family) => family.push(position.clone()),
            None => families.push(vec![position.clone()]),
        }
    }
    families
}
