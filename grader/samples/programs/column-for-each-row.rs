// step 1: one-per-line
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    cols: Vec<i32>,
}

impl Board {
    pub fn new(size: usize) -> Board {
        Board { cols: vec![-1; size] }
    }

    pub fn size(&self) -> usize {
        self.cols.len()
    }

    pub fn has_queen(&self, row: usize, col: usize) -> bool {
        self.cols[row] == col as i32
    }

    pub fn place(&mut self, row: usize, col: usize) {
        self.cols[row] = col as i32;
    }

    pub fn remove(&mut self, row: usize, col: usize) {
        if self.has_queen(row, col) {
            self.cols[row] = -1;
        }
    }

    pub fn queens(&self) -> Vec<(usize, usize)> {
        let mut v = vec![];
        for (r, &c) in self.cols.iter().enumerate() {
            if c >= 0 {
                v.push((r, c as usize));
            }
        }
        v
    }
}

pub fn square_at(index: usize, size: usize) -> (usize, usize) {
    (index / size, index % size)
}
