use step1_board::Board;

pub fn all_solutions(board: &Board) -> Vec<Board> {
    let mut allowed = vec![(1_u32 << board.size()) - 1; board.size()];
    for (queen_row, queen_col) in board.queens() {
        for (row, mask) in allowed.iter_mut().enumerate() {
            let (bit, apart) = (1 << queen_col, row.abs_diff(queen_row));
            *mask &= if apart == 0 { bit } else { !(bit | bit << apart | bit >> apart) };
        }
    }
    let mut found = Vec::new();
    search(&allowed, (0, 0, 0), &mut Vec::new(), &mut found);
    found
}

fn search(allowed: &[u32], masks: (u32, u32, u32), path: &mut Vec<usize>, found: &mut Vec<Board>) {
    let (cols, left, right) = masks;
    if path.len() == allowed.len() {
        let mut board = Board::new(allowed.len());
        path.iter().enumerate().for_each(|(row, &col)| board.place(row, col));
        return found.push(board);
    }
    let mut free = allowed[path.len()] & !(cols | left | right);
    while free != 0 {
        let bit = free & free.wrapping_neg();
        free ^= bit;
        path.push(bit.trailing_zeros() as usize);
        search(allowed, (cols | bit, (left | bit) << 1, (right | bit) >> 1), path, found);
        path.pop();
    }
}
