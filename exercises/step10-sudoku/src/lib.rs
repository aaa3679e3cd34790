//! Step 10, an extra: a second puzzle, to solve on your own.
//!
//! Lesson: docs/lessons/step10-sudoku.md
//! Check:  cargo test -p step10-sudoku
//!
//! Replace each `todo!()` with your code. Keep the names and signatures, and use only `std`.

/// `grid[row][col]` is a digit from 1 to the size, or 0 for an empty cell.
///
/// The size is 4, with boxes of 2 by 2, or 9, with boxes of 3 by 3.
pub type Grid = Vec<Vec<u8>>;

/// Fills the empty cells, so that no row, column or box holds a digit twice.
///
/// Returns `true` with a solution in the grid. Any solution will do. If there is none, returns
/// `false` and leaves the grid as it was.
///
/// The given digits never clash with each other, and they must stay where they are.
pub fn solve(grid: &mut Grid) -> bool {
    todo!("complete {grid:?}")
}

/// Whether the puzzle has exactly one solution.
///
/// An empty grid of size 9 has more solutions than could ever be counted, and is among the checks.
pub fn is_unique(grid: &Grid) -> bool {
    todo!("look for a second solution of {grid:?}")
}
