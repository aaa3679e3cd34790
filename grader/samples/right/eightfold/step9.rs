//! Counts each family at its smallest member, with a thread for each square of the top row.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU64, Ordering};

pub fn count(size: usize, blocked: &[(usize, usize)]) -> u64 {
    let total = &AtomicU64::new(0);
    std::thread::scope(|scope| {
        for col in (0..size).filter(|&col| !blocked.contains(&(0, col))) {
            scope.spawn(move || {
                total.fetch_add(extend(&mut vec![col], size, blocked), Ordering::Relaxed)
            });
        }
    });
    total.load(Ordering::Relaxed)
}

fn extend(cols: &mut Vec<usize>, size: usize, blocked: &[(usize, usize)]) -> u64 {
    let row = cols.len();
    if row == size {
        return weight(cols);
    }
    let mut total = 0;
    for col in 0..size {
        let is_safe = cols.iter().enumerate().all(|(r, &c)| c != col && c.abs_diff(col) != row - r);
        if is_safe && !blocked.contains(&(row, col)) {
            cols.push(col);
            total += extend(cols, size, blocked);
            cols.pop();
        }
    }
    total
}

fn weight(cols: &[usize]) -> u64 {
    let (mut images, mut turned) = (BTreeSet::new(), cols.to_vec());
    for _ in 0..4 {
        for (row, col) in turned.clone().into_iter().enumerate() {
            turned[col] = cols.len() - 1 - row;
        }
        images.insert(turned.iter().rev().copied().collect());
        images.insert(turned.clone());
    }
    if images.first().is_some_and(|first| first == cols) { images.len() as u64 } else { 0 }
}
