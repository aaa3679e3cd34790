//! Step 10: sudoku, by the same search as the queens.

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
    let Some((row, col)) = first_empty(grid) else {
        return true; // The base case: no cell is left to fill.
    };
    for digit in 1..=grid.len() as u8 {
        if fits(grid, row, col, digit) {
            grid[row][col] = digit;
            if solve(grid) {
                return true;
            }
            grid[row][col] = 0;
        }
    }
    false
}

/// Whether the puzzle has exactly one solution.
///
/// An empty grid of size 9 has more solutions than could ever be counted.
pub fn is_unique(grid: &Grid) -> bool {
    count_up_to(2, &mut grid.clone()) == 1
}

/// How many solutions there are. It stops looking once it has found `enough`.
fn count_up_to(enough: usize, grid: &mut Grid) -> usize {
    let Some((row, col)) = first_empty(grid) else {
        return 1;
    };
    let mut found = 0;
    for digit in 1..=grid.len() as u8 {
        if found < enough && fits(grid, row, col, digit) {
            grid[row][col] = digit;
            found += count_up_to(enough - found, grid);
            grid[row][col] = 0;
        }
    }
    found
}

fn first_empty(grid: &Grid) -> Option<(usize, usize)> {
    for (row, cells) in grid.iter().enumerate() {
        if let Some(col) = cells.iter().position(|&cell| cell == 0) {
            return Some((row, col));
        }
    }
    None
}

/// Whether the cell's row, column and box are all still without this digit.
fn fits(grid: &Grid, row: usize, col: usize, digit: u8) -> bool {
    let side = grid.len().isqrt();
    let (top, left) = (row / side * side, col / side * side);
    for i in 0..grid.len() {
        let in_box = grid[top + i / side][left + i % side];
        if grid[row][i] == digit || grid[i][col] == digit || in_box == digit {
            return false;
        }
    }
    true
}
