//! Work on several threads. Not `rayon`, which makes the first build a twentieth longer.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{iter, panic, thread};

/// `work` for each index below `count`, in order, on `jobs` threads or else one for each core. A
/// thread takes one index at a time, so that a slow one holds up no other.
pub fn map<T: Send>(
    jobs: Option<NonZeroUsize>,
    count: usize,
    work: impl Fn(usize) -> T + Sync,
) -> Vec<T> {
    let jobs = jobs.or(thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
    let next = AtomicUsize::new(0);
    let take = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&index| index < count);
    let share = || Vec::from_iter(iter::from_fn(take).map(|index| (index, work(index))));
    let mut results = Vec::from_iter((0..count).map(|_| None));
    thread::scope(|scope| {
        for worker in Vec::from_iter((0..jobs.min(count)).map(|_| scope.spawn(share))) {
            for (index, result) in worker.join().unwrap_or_else(|bug| panic::resume_unwind(bug)) {
                results[index] = Some(result);
            }
        }
    });
    results.into_iter().flatten().collect()
}
