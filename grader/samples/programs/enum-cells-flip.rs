// step 1: place-toggles
#[derive(Clone, Debug, PartialEq, Eq)]
enum Cell {
    Empty,
    Queen,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    grid: Vec<Vec<Cell>>,
}

impl Board {
    pub fn new(size: usize) -> Board {
        Board { grid: vec![vec![Cell::Empty; size]; size] }
    }

    pub fn size(&self) -> usize {
        self.grid.len()
    }

    pub fn has_queen(&self, row: usize, col: usize) -> bool {
        self.grid[row][col] == Cell::Queen
    }

    pub fn place(&mut self, row: usize, col: usize) {
        self.grid[row][col] = match self.grid[row][col] {
            Cell::Empty => Cell::Queen,
            Cell::Queen => Cell::Empty,
        };
    }

    pub fn remove(&mut self, row: usize, col: usize) {
        self.grid[row][col] = Cell::Empty;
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
