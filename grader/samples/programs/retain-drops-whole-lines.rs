// step 1: none
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    size: usize,
    list: Vec<(usize, usize)>,
}

impl Board {
    pub fn new(size: usize) -> Board {
        Board { size, list: vec![] }
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn has_queen(&self, row: usize, col: usize) -> bool {
        self.list.contains(&(row, col))
    }

    pub fn place(&mut self, row: usize, col: usize) {
        if let Err(i) = self.list.binary_search(&(row, col)) {
            self.list.insert(i, (row, col));
        }
    }

    pub fn remove(&mut self, row: usize, col: usize) {
        self.list.retain(|&(r, c)| r != row && c != col);
    }

    pub fn queens(&self) -> Vec<(usize, usize)> {
        self.list.to_vec()
    }
}

pub fn square_at(index: usize, size: usize) -> (usize, usize) {
    (index / size, index % size)
}
