//! Step 8, an extra: count with three words in place of a board.
//!
//! Lesson: docs/lessons/step8-bitmask.md
//! Check:  cargo test -p step8-bitmask
//!
//! Replace the `todo!()` with your code. Keep the name and signature, and use only `std`.

/// How many solutions of this size have no queen on a `blocked` square.
///
/// `blocked` holds `(row, col)` pairs on the board, each once, in any order. A blocked square takes
/// no queen, but attacks pass through it. With none blocked, size 8 gives 92.
///
/// `size` is 1 to 32. The checks draw blocked squares from a seed, so a table of totals will not
/// do. They block many squares above size 9 and nearly all above size 12, so fill one row (or
/// column) at a time, and skip blocked squares while you search.
pub fn count(size: usize, blocked: &[(usize, usize)]) -> u64 {
    todo!("count the solutions of size {size} that avoid {blocked:?}")
}
