// step 1: empty-vector
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    size: usize,
    grid: Vec<Vec<bool>>,
}

impl Board {
    pub fn new(size: usize) -> Board {
        let mut grid = Vec::new();
        for _ in 0..size {
            grid.push(Vec::with_capacity(size));
        }
        Board { size, grid }
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn has_queen(&self, row: usize, col: usize) -> bool {
        self.grid[row][col]
    }

    pub fn place(&mut self, row: usize, col: usize) {
        self.grid[row][col] = true;
    }

    pub fn remove(&mut self, row: usize, col: usize) {
        self.grid[row][col] = false;
    }

    pub fn queens(&self) -> Vec<(usize, usize)> {
        let mut v = vec![];
        for r in 0..self.size {
            for c in 0..self.size {
                if self.grid[r][c] {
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
