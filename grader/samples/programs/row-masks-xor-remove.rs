// step 1: remove-toggles
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    rows: Vec<u32>,
}

impl Board {
    pub fn new(size: usize) -> Board {
        Board { rows: vec![0; size] }
    }

    pub fn size(&self) -> usize {
        self.rows.len()
    }

    pub fn has_queen(&self, row: usize, col: usize) -> bool {
        self.rows[row] >> col & 1 == 1
    }

    pub fn place(&mut self, row: usize, col: usize) {
        self.rows[row] |= 1 << col;
    }

    pub fn remove(&mut self, row: usize, col: usize) {
        self.rows[row] ^= 1 << col;
    }

    pub fn queens(&self) -> Vec<(usize, usize)> {
        let n = self.size();
        (0..n * n).map(|i| square_at(i, n)).filter(|&(r, c)| self.has_queen(r, c)).collect()
    }
}

pub fn square_at(index: usize, size: usize) -> (usize, usize) {
    (index / size, index % size)
}
