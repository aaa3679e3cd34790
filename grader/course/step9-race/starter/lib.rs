//! Step 9, an extra: count as fast as you can.
//!
//! Lesson: docs/lessons/step9-race.md
//! Check:  cargo test -p step9-race
//! Time:   cargo run -p step9-race --example practice
//!
//! Replace the `todo!()` with your code. Keep the name and signature, and use only `std`.
//! Start from a copy of your step 8. This step is built with optimizations, and may use threads.

/// How many solutions of this size have no queen on a `blocked` square, as in step 8.
///
/// There is one new promise: `blocked` looks the same after any turn or mirroring of the board.
///
/// `size` is 1 to 16. The checks go up to size 11 with few squares blocked, which a search on a
/// `Board` may be too slow for. Once they pass, the grader times this function on sizes 15 and 16.
/// It draws the blocked squares from a seed, so a table of totals will not do.
pub fn count(size: usize, blocked: &[(usize, usize)]) -> u64 {
    todo!("count the solutions of size {size} that avoid {blocked:?}, quickly")
}
