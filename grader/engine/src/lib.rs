//! A fast counter of N-queens solutions.
//!
//! ```
//! use queens_engine::{Options, count};
//!
//! assert_eq!(count(8, &[], Options::default()), Ok(92));
//! assert_eq!(count(8, &[(0, 0)], Options::default()), Ok(88));
//! ```

use std::fmt;

/// The largest board that [`count`] accepts.
pub const MAX_SIZE: usize = 20;

/// How to run a count.
#[derive(Clone, Copy)]
pub struct Options<'a> {
    /// The most threads to use, the caller's own included. At least one.
    pub threads: usize,
    /// Called now and then, from any of the threads, with the fraction done. It never falls, and ends at 1.
    pub progress: Option<&'a (dyn Fn(f64) + Sync)>,
}

impl Default for Options<'_> {
    fn default() -> Self {
        Self { threads: 1, progress: None }
    }
}

/// Why a count was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Error {
    /// The size is 0, or above [`MAX_SIZE`].
    Size(usize),
    /// A blocked square is not on the board.
    OffBoard { row: usize, col: usize, size: usize },
    /// [`Options::threads`] is 0.
    NoThreads,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Size(size) => {
                write!(f, "cannot count a board of size {size}: choose a size from 1 to {MAX_SIZE}")
            }
            Self::OffBoard { row, col, size } => {
                write!(
                    f,
                    "the blocked square at row {row}, column {col} is not on a board of size {size}"
                )
            }
            Self::NoThreads => write!(f, "cannot count on 0 threads: choose 1 or more"),
        }
    }
}

impl std::error::Error for Error {}

/// Counts the ways to place `size` queens that do not attack each other, with none on a `blocked` (row, column).
pub fn count(size: usize, blocked: &[(usize, usize)], options: Options<'_>) -> Result<u64, Error> {
    if !(1..=MAX_SIZE).contains(&size) {
        return Err(Error::Size(size));
    }
    if let Some(&(row, col)) = blocked.iter().find(|&&(row, col)| row >= size || col >= size) {
        return Err(Error::OffBoard { row, col, size });
    }
    if options.threads == 0 {
        return Err(Error::NoThreads);
    }
    let mut open = vec![(1u32 << size) - 1; size];
    for &(row, col) in blocked {
        open[row] &= !(1 << col);
    }
    let total = search(&open, 0, 0, 0);
    if let Some(progress) = options.progress {
        progress(1.0);
    }
    Ok(total)
}

fn search(rows: &[u32], cols: u32, rising: u32, falling: u32) -> u64 {
    let Some((row, rest)) = rows.split_first() else { return 1 };
    let mut free = row & !(cols | rising | falling);
    let mut total = 0;
    while free != 0 {
        let bit = free & free.wrapping_neg();
        free ^= bit;
        total += search(rest, cols | bit, (rising | bit) << 1, (falling | bit) >> 1);
    }
    total
}
