// step 1: swapped
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    n: usize,
    cells: Vec<u8>,
}

impl Board {
    pub fn new(size: usize) -> Board {
        Board { n: size, cells: vec![0; size * size] }
    }

    pub fn size(&self) -> usize {
        self.n
    }

    pub fn has_queen(&self, x: usize, y: usize) -> bool {
        self.cells[y * self.n + x] == 1
    }

    pub fn place(&mut self, row: usize, col: usize) {
        self.cells[row * self.n + col] = 1;
    }

    pub fn remove(&mut self, row: usize, col: usize) {
        self.cells[row * self.n + col] = 0;
    }

    pub fn queens(&self) -> Vec<(usize, usize)> {
        (0..self.cells.len())
            .filter(|&i| self.cells[i] == 1)
            .map(|i| square_at(i, self.n))
            .collect()
    }
}

pub fn square_at(index: usize, size: usize) -> (usize, usize) {
    (index / size, index % size)
}
