//! A hash set of queens, a scan of the whole board, and a queue in place of recursion.

use std::collections::HashSet;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    side: usize,
    occupied: HashSet<(usize, usize)>,
}

impl Board {
    pub fn new(size: usize) -> Board {
        Board { side: size, occupied: HashSet::new() }
    }

    pub fn size(&self) -> usize {
        self.side
    }

    pub fn has_queen(&self, row: usize, col: usize) -> bool {
        self.occupied.contains(&(row, col))
    }

    pub fn place(&mut self, row: usize, col: usize) {
        self.occupied.insert((row, col));
    }

    pub fn remove(&mut self, row: usize, col: usize) {
        self.occupied.remove(&(row, col));
    }

    pub fn queens(&self) -> Vec<(usize, usize)> {
        let mut queens: Vec<_> = self.occupied.iter().copied().collect();
        queens.sort();
        queens
    }
}

pub fn square_at(index: usize, size: usize) -> (usize, usize) {
    (index.div_euclid(size), index.rem_euclid(size))
}
