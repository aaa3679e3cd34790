//! Step 9: step 8's count, on half of the top row, with a thread for each of its squares.

use std::thread;

/// How many solutions of this size have no queen on a `blocked` square. `blocked` is symmetric.
pub fn count(size: usize, blocked: &[(usize, usize)]) -> u64 {
    let mut usable: Vec<u32> = vec![(1 << size) - 1; size];
    for &(row, col) in blocked {
        usable[row] &= !(1 << col);
    }
    let (top, below) = (usable[0], &usable[1..]);

    thread::scope(|scope| {
        let mut workers = Vec::new();
        for col in 0..size.div_ceil(2) {
            let queen = 1 << col;
            // A column stands for its mirror image too, unless it is its own.
            let copies = if col == size - 1 - col { 1 } else { 2 };
            if top & queen != 0 {
                let work = move || copies * count_from(below, queen, queen << 1, queen >> 1);
                workers.push(scope.spawn(work));
            }
        }
        workers.into_iter().map(|worker| worker.join().unwrap()).sum()
    })
}

/// The ways to fill `rows`, given the squares of the first that are attacked along each kind of line.
fn count_from(rows: &[u32], cols: u32, falling: u32, rising: u32) -> u64 {
    let Some((usable, below)) = rows.split_first() else {
        return 1;
    };
    let mut open = usable & !(cols | falling | rising);
    let mut total = 0;
    while open != 0 {
        let queen = open.isolate_lowest_one();
        open ^= queen;
        total += count_from(below, cols | queen, (falling | queen) << 1, (rising | queen) >> 1);
    }
    total
}
