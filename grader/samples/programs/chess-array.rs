// step 1: fixed-size
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    size: usize,
    squares: [[char; 8]; 8],
}

impl Board {
    pub fn new(size: usize) -> Board {
        Board { size, squares: [['.'; 8]; 8] }
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn has_queen(&self, row: usize, col: usize) -> bool {
        self.squares[row][col] == 'Q'
    }

    pub fn place(&mut self, row: usize, col: usize) {
        self.squares[row][col] = 'Q';
    }

    pub fn remove(&mut self, row: usize, col: usize) {
        self.squares[row][col] = '.';
    }

    pub fn queens(&self) -> Vec<(usize, usize)> {
        let mut v = vec![];
        for (r, line) in self.squares.iter().enumerate() {
            for (c, ch) in line.iter().enumerate() {
                if *ch == 'Q' {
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
