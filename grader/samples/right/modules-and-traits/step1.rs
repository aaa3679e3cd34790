//! Extra modules, helper methods that later steps call, a trait, a macro and unit tests.

mod numbering;

pub use crate::numbering::square_at;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Board {
    size: usize,
    list: Vec<(usize, usize)>,
}

impl Board {
    pub fn new(size: usize) -> Board {
        Board { size, ..Board::default() }
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn has_queen(&self, row: usize, col: usize) -> bool {
        self.list.contains(&(row, col))
    }

    pub fn place(&mut self, row: usize, col: usize) {
        if !self.has_queen(row, col) {
            self.list.push((row, col));
            self.list.sort();
        }
    }

    pub fn remove(&mut self, row: usize, col: usize) {
        self.list.retain(|&queen| queen != (row, col));
    }

    pub fn queens(&self) -> Vec<(usize, usize)> {
        self.list.clone()
    }

    pub fn last_open_row(&self) -> Option<usize> {
        (0..self.size).rfind(|&row| self.list.iter().all(|queen| queen.0 != row))
    }

    pub fn with(&self, row: usize, col: usize) -> Board {
        let mut copy = self.clone();
        copy.place(row, col);
        copy
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_last_row_is_open_at_first() {
        assert_eq!(super::Board::new(3).last_open_row(), Some(2));
    }
}
