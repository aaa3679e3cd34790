//! Row-by-row backtracking on bitmasks, with no use of symmetry. It shares nothing with the engine.

pub fn count(size: usize, blocked: &[(usize, usize)]) -> u64 {
    let mut open = vec![(1 << size) - 1; size];
    for &(row, col) in blocked {
        open[row] &= !(1 << col);
    }
    search(&open, 0, 0, 0)
}

fn search(rows: &[u32], cols: u32, rising: u32, falling: u32) -> u64 {
    let Some((row, rest)) = rows.split_first() else { return 1 };
    let mut free = row & !(cols | rising | falling);
    let mut total = 0;
    while free != 0 {
        let queen = 1 << free.trailing_zeros();
        free ^= queen;
        total += search(rest, cols | queen, (rising | queen) >> 1, (falling | queen) << 1);
    }
    total
}
