// step 1: same-rows
use std::cell::RefCell;
use std::rc::Rc;
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    rows: Vec<Rc<RefCell<Vec<bool>>>>,
}

impl Board {
    pub fn new(size: usize) -> Board {
        let row = Rc::new(RefCell::new(vec![false; size]));
        Board { rows: vec![row; size] }
    }

    pub fn size(&self) -> usize {
        self.rows.len()
    }

    pub fn has_queen(&self, row: usize, col: usize) -> bool {
        self.rows[row].borrow()[col]
    }

    pub fn place(&mut self, row: usize, col: usize) {
        self.rows[row].borrow_mut()[col] = true;
    }

    pub fn remove(&mut self, row: usize, col: usize) {
        self.rows[row].borrow_mut()[col] = false;
    }

    pub fn queens(&self) -> Vec<(usize, usize)> {
        let mut v = vec![];
        for r in 0..self.size() {
            for c in 0..self.size() {
                if self.has_queen(r, c) {
                    v.push((r, c));
                }
            }
        }
        v
    }
}

pub fn square_at(index: usize, size: usize) -> (usize, usize) {
    (index / size, index % size)
}
