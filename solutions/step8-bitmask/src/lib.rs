//! Step 8: count with three words in place of a board. Bit `col` of a mask stands for that column.

/// How many solutions of this size have no queen on a `blocked` square.
pub fn count(size: usize, blocked: &[(usize, usize)]) -> u64 {
    let whole_row: u64 = (1 << size) - 1;
    let mut usable = vec![whole_row; size];
    for &(row, col) in blocked {
        usable[row] &= !(1 << col);
    }
    count_from(&usable, 0, 0, 0)
}

/// The ways to fill `rows`, given the squares of the first that are attacked along each kind of line.
fn count_from(rows: &[u64], cols: u64, falling: u64, rising: u64) -> u64 {
    let Some((usable, below)) = rows.split_first() else {
        return 1; // No row is left, so this is a solution.
    };
    let mut open = usable & !(cols | falling | rising);
    let mut total = 0;
    while open != 0 {
        let queen = open.isolate_lowest_one();
        open ^= queen;
        // One row down, each diagonal attack has moved one column to its side.
        total += count_from(below, cols | queen, (falling | queen) << 1, (rising | queen) >> 1);
    }
    total
}
