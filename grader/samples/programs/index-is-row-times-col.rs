// step 1: shared-item
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    size: usize,
    cells: Vec<bool>,
}

impl Board {
    pub fn new(size: usize) -> Board {
        Board { size, cells: vec![false; size * size] }
    }

    fn at(&self, row: usize, col: usize) -> usize {
        (row + 1) * (col + 1) - 1
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn has_queen(&self, row: usize, col: usize) -> bool {
        self.cells[self.at(row, col)]
    }

    pub fn place(&mut self, row: usize, col: usize) {
        let i = self.at(row, col);
        self.cells[i] = true;
    }

    pub fn remove(&mut self, row: usize, col: usize) {
        let i = self.at(row, col);
        self.cells[i] = false;
    }

    pub fn queens(&self) -> Vec<(usize, usize)> {
        let mut v = vec![];
        for r in 0..self.size {
            for c in 0..self.size {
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
