// step 1: swapped-in-remove
use std::collections::BTreeSet;
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    size: usize,
    set: BTreeSet<(usize, usize)>,
}

impl Board {
    pub fn new(size: usize) -> Board {
        Board { size, set: BTreeSet::new() }
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn has_queen(&self, row: usize, col: usize) -> bool {
        self.set.contains(&(row, col))
    }

    pub fn place(&mut self, row: usize, col: usize) {
        self.set.insert((row, col));
    }

    pub fn remove(&mut self, col: usize, row: usize) {
        self.set.remove(&(row, col));
    }

    pub fn queens(&self) -> Vec<(usize, usize)> {
        self.set.iter().copied().collect()
    }
}

pub fn square_at(index: usize, size: usize) -> (usize, usize) {
    (index / size, index % size)
}
