//! One integer for each row, and searches that never call `is_safe`.

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board(Vec<u32>);

impl Board {
    pub fn new(size: usize) -> Self {
        Self(vec![0; size])
    }

    pub fn size(&self) -> usize {
        self.0.len()
    }

    pub fn has_queen(&self, row: usize, col: usize) -> bool {
        self.0[row] >> col & 1 != 0
    }

    pub fn place(&mut self, row: usize, col: usize) {
        self.0[row] |= 1 << col;
    }

    pub fn remove(&mut self, row: usize, col: usize) {
        self.0[row] &= !(1 << col);
    }

    pub fn queens(&self) -> Vec<(usize, usize)> {
        let squares = (0..self.size().pow(2)).map(|index| square_at(index, self.size()));
        squares.filter(|&(row, col)| self.has_queen(row, col)).collect()
    }
}

pub const fn square_at(index: usize, size: usize) -> (usize, usize) {
    (index / size, index % size)
}
