/// Room for the largest board that is checked, so that a board is `Copy`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    pub cells: [[bool; 16]; 16],
    pub size: u8,
}

impl Board {
    pub fn new(size: usize) -> Board {
        Board { cells: [[false; 16]; 16], size: size as u8 }
    }

    pub fn size(&self) -> usize {
        self.size.into()
    }

    pub fn has_queen(&self, row: usize, col: usize) -> bool {
        self.cells[col][row]
    }

    pub fn place(&mut self, row: usize, col: usize) {
        self.cells[col][row] = true;
    }

    pub fn remove(&mut self, row: usize, col: usize) {
        self.cells[col][row] = false;
    }

    pub fn queens(&self) -> Vec<(usize, usize)> {
        let squares = (0..self.size()).flat_map(|row| (0..self.size()).map(move |col| (row, col)));
        squares.filter(|&(row, col)| self.cells[col][row]).collect()
    }
}

pub fn square_at(mut index: usize, size: usize) -> (usize, usize) {
    let mut row = 0;
    while index >= size {
        index -= size;
        row += 1;
    }
    (row, index)
}
