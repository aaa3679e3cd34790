//! Step 1: a board that remembers where its queens stand.

/// A square board that can hold any set of queens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    size: usize,
    /// The rows laid end to end, with `true` for a queen.
    squares: Vec<bool>,
}

impl Board {
    /// An empty board of `size` rows and `size` columns.
    pub fn new(size: usize) -> Board {
        Board { size, squares: vec![false; size * size] }
    }

    /// The number of rows, which is also the number of columns.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Whether a queen stands on this square.
    pub fn has_queen(&self, row: usize, col: usize) -> bool {
        self.squares[self.index_of(row, col)]
    }

    /// Puts a queen on this square.
    pub fn place(&mut self, row: usize, col: usize) {
        let index = self.index_of(row, col);
        self.squares[index] = true;
    }

    /// Takes the queen off this square.
    pub fn remove(&mut self, row: usize, col: usize) {
        let index = self.index_of(row, col);
        self.squares[index] = false;
    }

    /// The `(row, col)` of every queen, in reading order.
    pub fn queens(&self) -> Vec<(usize, usize)> {
        let mut queens = Vec::new();
        for (index, &occupied) in self.squares.iter().enumerate() {
            if occupied {
                queens.push(square_at(index, self.size));
            }
        }
        queens
    }

    /// The reverse of [`square_at`]: skip `row` whole rows, then `col` more squares.
    fn index_of(&self, row: usize, col: usize) -> usize {
        row * self.size + col
    }
}

/// The `(row, col)` of square number `index`, when the squares are numbered in reading order.
pub fn square_at(index: usize, size: usize) -> (usize, usize) {
    (index / size, index % size)
}
