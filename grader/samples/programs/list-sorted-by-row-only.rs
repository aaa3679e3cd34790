// step 1: order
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
        if !self.has_queen(row, col) {
            self.list.push((row, col));
            self.list.sort_by_key(|q| q.0);
        }
    }

    pub fn remove(&mut self, row: usize, col: usize) {
        self.list.retain(|q| *q != (row, col));
    }

    pub fn queens(&self) -> Vec<(usize, usize)> {
        self.list.clone()
    }
}

pub fn square_at(index: usize, size: usize) -> (usize, usize) {
    (index / size, index % size)
}
