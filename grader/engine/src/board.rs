//! The open squares of a board, and sets of rows or columns as bitmasks.

use std::ops::Range;

/// The largest board that [`count`] accepts.
pub const MAX_SIZE: usize = 20;

/// A set of rows or of columns: bit `i` stands for line `i`.
pub type Lines = u32;

/// The members of a set, from the lowest up.
pub fn members(mut set: Lines) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = set.trailing_zeros() as usize;
        set &= set.checked_sub(1)?;
        Some(lowest)
    })
}

/// Every subset of `set` that has `len` members, in rising order.
pub fn subsets(set: Lines, len: usize) -> Vec<Lines> {
    std::iter::successors(Some(0), |&subset: &Lines| {
        (subset != set).then(|| subset.wrapping_sub(set) & set)
    })
    .filter(|subset| subset.count_ones() as usize == len)
    .collect()
}

/// The set of all lines in a range.
pub fn span(range: Range<usize>) -> Lines {
    (1 << range.end) - (1 << range.start)
}

/// The left or the right half of the board. On an odd board the middle column is in neither.
#[derive(Clone, Copy)]
pub enum Side {
    West,
    East,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::West, Self::East];
}

/// The squares where a queen may stand.
#[derive(Clone, Copy)]
pub struct Board {
    pub size: usize,
    open: [Lines; MAX_SIZE],
}

impl Board {
    pub fn new(size: usize) -> Self {
        Self { size, open: [span(0..size); MAX_SIZE] }
    }

    /// The number of columns on each side, which is also the number of northern rows.
    pub fn half(&self) -> usize {
        self.size / 2
    }

    pub fn is_open(&self, row: usize, col: usize) -> bool {
        self.open[row] >> col & 1 == 1
    }

    pub fn block(&mut self, row: usize, col: usize) {
        self.open[row] &= !(1 << col);
    }

    /// Blocks every square that a queen on this one would attack.
    pub fn place(&mut self, row: usize, col: usize) {
        for (r, c) in self.squares() {
            if r == row || c == col || r.abs_diff(row) == c.abs_diff(col) {
                self.block(r, c);
            }
        }
    }

    fn squares(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let size = self.size;
        (0..size * size).map(move |index| (index / size, index % size))
    }

    /// The column that lies `depth` columns in from the edge of a side.
    pub fn column(&self, side: Side, depth: usize) -> usize {
        match side {
            Side::West => depth,
            Side::East => self.size - 1 - depth,
        }
    }

    /// Whether every rotation and mirroring leaves the board as it is. These two mirrorings
    /// generate them all.
    pub fn is_symmetric(&self) -> bool {
        self.squares().all(|(row, col)| {
            let open = self.is_open(row, col);
            open == self.is_open(col, row) && open == self.is_open(row, self.size - 1 - col)
        })
    }
}
