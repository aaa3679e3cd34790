pub fn square_at(index: usize, size: usize) -> (usize, usize) {
    (index / size, index % size)
}
