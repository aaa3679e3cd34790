// step 1: counts-twice
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    count: Vec<Vec<u32>>,
}

impl Board {
    pub fn new(size: usize) -> Board {
        Board { count: vec![vec![0; size]; size] }
    }

    pub fn size(&self) -> usize {
        self.count.len()
    }

    pub fn has_queen(&self, row: usize, col: usize) -> bool {
        self.count[row][col] > 0
    }

    pub fn place(&mut self, row: usize, col: usize) {
        self.count[row][col] += 1;
    }

    pub fn remove(&mut self, row: usize, col: usize) {
        if self.count[row][col] > 0 {
            self.count[row][col] -= 1;
        }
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
