//! Step 1: a board that remembers where its queens stand.
//!
//! Lesson: docs/lessons/step1-board.md
//! Check:  cargo test -p step1-board
//!
//! Replace each `todo!()` with your code. Keep the names and signatures, and use only `std`.
//! You may add functions and methods of your own.
//!
//! Rows and columns count from 0, from the top left. The checks use sizes 1 to 16, and never ask
//! about a square that is off the board.

/// A square board that can hold any set of queens, even queens that attack each other.
///
/// Two boards of one size with the same queens are `==`, whatever the order of placing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    // Your fields go here. The lesson compares some choices.
}

impl Board {
    /// An empty board of `size` rows and `size` columns.
    pub fn new(size: usize) -> Board {
        todo!("make an empty board of size {size}")
    }

    /// The number of rows, which is also the number of columns.
    pub fn size(&self) -> usize {
        todo!("give the board's size")
    }

    /// Whether a queen stands on this square.
    pub fn has_queen(&self, row: usize, col: usize) -> bool {
        todo!("say whether a queen stands on ({row}, {col})")
    }

    /// Puts a queen on this square. If one is there already, nothing changes.
    pub fn place(&mut self, row: usize, col: usize) {
        todo!("put a queen on ({row}, {col})")
    }

    /// Takes the queen off this square. If the square is empty, nothing changes.
    pub fn remove(&mut self, row: usize, col: usize) {
        todo!("take the queen off ({row}, {col})")
    }

    /// The `(row, col)` of every queen: row by row from the top, and left to right in each row.
    pub fn queens(&self) -> Vec<(usize, usize)> {
        todo!("list the queens in reading order")
    }
}

/// The `(row, col)` of square number `index`, when the squares are numbered in reading order.
///
/// A board of size 3 is numbered like this, so `square_at(5, 3)` is `(1, 2)`:
///
/// ```text
/// 0 1 2
/// 3 4 5
/// 6 7 8
/// ```
pub fn square_at(index: usize, size: usize) -> (usize, usize) {
    todo!("find square number {index} on a board of size {size}")
}
