//! Which bit of a mask stands for which diagonal.
//!
//! Only diagonals that two quadrants share get a bit. From the low end, a mask holds:
//!
//! - four bytes, the *chunks*, that share out most of the diagonals that cross from west to east;
//! - the *key*: the crossing diagonals on which the halves clash most often;
//! - the few diagonals that are shared by north and south alone.

use std::cmp::Reverse;

use crate::board::{Board, Lines, MAX_SIZE, Side};

/// The diagonals that some queens occupy. Two groups of queens share a diagonal if their masks
/// share a bit.
pub type Mask = u64;

pub const CHUNKS: usize = 4;
pub const KEY_SHIFT: usize = 8 * CHUNKS;
pub const MAX_KEY_BITS: usize = 9;

/// One row of one side. Squares are numbered by their depth from that side's edge.
#[derive(Clone, Copy, Default)]
pub struct HalfRow {
    pub open: Lines,
    pub masks: [Mask; MAX_SIZE / 2],
}

/// The mask of every open square, and how many bits the key and each chunk use.
pub struct Layout {
    pub key_bits: usize,
    pub chunk_bits: [usize; CHUNKS],
    rows: [[HalfRow; MAX_SIZE]; 2],
}

impl Layout {
    pub fn new(board: &Board) -> Self {
        let squares = open_squares(board);
        // How many open squares each diagonal has, by side and then by north or south.
        let mut census = vec![[[0; 2]; 2]; 4 * board.size];
        for square in &squares {
            for diagonal in square.diagonals {
                census[diagonal][square.side as usize][usize::from(square.row >= board.half())] +=
                    1;
            }
        }
        let clashes = |diagonal: usize| {
            census[diagonal].iter().map(|[north, south]| north + south).product::<u32>()
        };
        let mut shared: Vec<usize> = (0..census.len())
            .filter(|&diagonal| {
                census[diagonal].as_flattened().iter().filter(|&&open| open > 0).count() > 1
            })
            .collect();
        shared.sort_by_key(|&diagonal| Reverse(clashes(diagonal)));
        let crossing = shared.partition_point(|&diagonal| clashes(diagonal) > 0);

        let key_bits = key_bits(board.size).min(crossing);
        let mut chunk_bits = [0; CHUNKS];
        let mut bits = vec![0; census.len()];
        for (rank, &diagonal) in shared.iter().enumerate() {
            let position = if rank < key_bits {
                KEY_SHIFT + key_bits - 1 - rank
            } else if rank < crossing {
                let chunk = rank % CHUNKS;
                chunk_bits[chunk] += 1;
                8 * chunk + chunk_bits[chunk] - 1
            } else {
                KEY_SHIFT + key_bits + rank - crossing
            };
            bits[diagonal] = 1 << position;
        }

        let mut rows = [[HalfRow::default(); MAX_SIZE]; 2];
        for Square { side, row, depth, diagonals: [rising, falling] } in squares {
            let half_row = &mut rows[side as usize][row];
            half_row.open |= 1 << depth;
            half_row.masks[depth] = bits[rising] | bits[falling];
        }
        Self { key_bits, chunk_bits, rows }
    }

    pub fn row(&self, side: Side, row: usize) -> &HalfRow {
        &self.rows[side as usize][row]
    }

    /// The number of values that the key can take.
    pub fn keys(&self) -> usize {
        1 << self.key_bits
    }

    pub fn key(&self, mask: Mask) -> usize {
        (mask >> KEY_SHIFT) as usize & (self.keys() - 1)
    }
}

struct Square {
    side: Side,
    row: usize,
    depth: usize,
    /// The numbers of its rising and its falling diagonal, each below four times the board's size.
    diagonals: [usize; 2],
}

/// The open squares of both sides.
fn open_squares(board: &Board) -> Vec<Square> {
    let mut squares = Vec::new();
    for side in Side::BOTH {
        for row in 0..board.size {
            for depth in 0..board.half() {
                let col = board.column(side, depth);
                if board.is_open(row, col) {
                    squares.push(Square {
                        side,
                        row,
                        depth,
                        diagonals: [row + col, 3 * board.size + row - col],
                    });
                }
            }
        }
    }
    squares
}

/// Sorting by a key repays its cost only on long lists of halves. From size 18 the chunks alone
/// lack the room, too: up to `2 * size - 2` diagonals cross.
fn key_bits(size: usize) -> usize {
    match size {
        ..=17 => 0,
        18 | 19 => 5,
        _ => MAX_KEY_BITS,
    }
}

const _: () = assert!(2 * MAX_SIZE - 2 <= KEY_SHIFT + MAX_KEY_BITS);
