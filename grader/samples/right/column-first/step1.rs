//! The classic C program in Rust: a grid, index loops, and a search column by column.

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    grid: Vec<Vec<u8>>,
}

impl Board {
    pub fn new(size: usize) -> Board {
        Board { grid: vec![vec![0; size]; size] }
    }

    pub fn size(&self) -> usize {
        self.grid.len()
    }

    pub fn has_queen(&self, row: usize, col: usize) -> bool {
        self.grid[row][col] == 1
    }

    pub fn place(&mut self, row: usize, col: usize) {
        self.grid[row][col] = 1;
    }

    pub fn remove(&mut self, row: usize, col: usize) {
        self.grid[row][col] = 0;
    }

    pub fn queens(&self) -> Vec<(usize, usize)> {
        let mut list = Vec::new();
        for i in 0..self.size() {
            for j in 0..self.size() {
                if self.grid[i][j] == 1 {
                    list.push((i, j));
                }
            }
        }
        list
    }
}

pub fn square_at(index: usize, size: usize) -> (usize, usize) {
    let row = index / size;
    (row, index - row * size)
}
