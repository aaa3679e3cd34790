use step1_board::Board;

/// The rows, columns, rising diagonals and falling diagonals that are taken.
#[derive(Clone, Copy, Default)]
struct Taken(u64, u64, u64, u64);

impl Taken {
    fn with(self, row: usize, col: usize) -> Option<Taken> {
        let (file, rising, falling) = (1 << col, 1 << (row + col), 1 << (32 + row - col));
        let clash = self.1 & file | self.2 & rising | self.3 & falling;
        (clash == 0).then_some(Taken(
            self.0 | 1 << row,
            self.1 | file,
            self.2 | rising,
            self.3 | falling,
        ))
    }
}

pub fn solve(board: &mut Board) -> bool {
    let mut taken = Taken::default();
    for (row, col) in board.queens() {
        taken = taken.with(row, col).unwrap();
    }
    search(board, taken)
}

/// Queens are placed on the way back from a success, so none is ever taken back.
fn search(board: &mut Board, taken: Taken) -> bool {
    let row = taken.0.trailing_ones() as usize;
    if row == board.size() {
        return true;
    }
    for col in (0..board.size()).rev() {
        if taken.with(row, col).is_some_and(|next| search(board, next)) {
            board.place(row, col);
            return true;
        }
    }
    false
}
