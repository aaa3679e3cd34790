//! Step 7, an extra: a search that can pause, and a visualizer of your own.
//!
//! Lesson: docs/lessons/step7-stack.md
//! Check:  cargo test -p step7-stack
//! Run:    cargo run -p step7-stack
//!
//! Replace each `todo!()` with your code. Keep the names and signatures, and use only `std`.
//! That program is given. It draws what your code tells it.

use step1_board::Board;
// Remove the slashes from the next line when you need it.
// use step2_is_safe::is_safe;

/// The `(row, col)` of every empty square that a queen attacks: each one once, in any order.
///
/// The board may hold any queens.
pub fn threatened(board: &Board) -> Vec<(usize, usize)> {
    todo!("list the squares under attack on {board:?}")
}

/// One move of the search. Leave this type as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// A queen goes on this `(row, col)`, which is safe.
    Place(usize, usize),
    /// The last queen that was placed, and is still there, comes off this `(row, col)`.
    TakeBack(usize, usize),
    /// The board is full. This comes once for each solution, before any queen is taken back.
    Solution,
}

/// The search for every solution, paused between two moves.
///
/// It may try the squares in any order, but never reaches the same position twice. By its end it
/// has passed every solution, and has taken back every queen that it placed.
pub struct Search {
    // Your fields go here: whatever `next` must remember from one call to the next.
}

impl Search {
    /// A search around the queens already on `board`, which stay there and never attack each other.
    ///
    /// The checks give queens as in step 4, some on sizes 10 to 14 with only about five missing.
    pub fn new(board: &Board) -> Search {
        todo!("get ready to search {board:?}")
    }
}

impl Iterator for Search {
    type Item = Event;

    /// Makes one move, or gives `None` when the search is over.
    ///
    /// Do no work ahead: one check asks for the first few moves on a board of size 30.
    fn next(&mut self) -> Option<Event> {
        todo!("make one move")
    }
}
