// step 3: ignores-given
use step1_board::Board;

fn bits(b: &mut Board, row: usize, cols: u32, l: u32, r: u32) -> bool {
    if row == b.size() {
        return true;
    }
    let mut free = !(cols | l | r) & ((1 << b.size()) - 1);
    while free != 0 {
        let bit = free & free.wrapping_neg();
        free ^= bit;
        if bits(b, row + 1, cols | bit, (l | bit) << 1, (r | bit) >> 1) {
            b.place(row, bit.trailing_zeros() as usize);
            return true;
        }
    }
    false
}

pub fn solve(board: &mut Board) -> bool {
    bits(board, 0, 0, 0, 0)
}
