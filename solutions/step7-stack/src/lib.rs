//! Step 7: a search that can pause.

use step1_board::Board;
use step2_is_safe::is_safe;

/// Every empty square that a queen attacks.
pub fn threatened(board: &Board) -> Vec<(usize, usize)> {
    let mut squares = Vec::new();
    for row in 0..board.size() {
        for col in 0..board.size() {
            if !board.has_queen(row, col) && !is_safe(board, row, col) {
                squares.push((row, col));
            }
        }
    }
    squares
}

/// One move of the search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Place(usize, usize),
    TakeBack(usize, usize),
    Solution,
}

/// The search for every solution, paused between two moves.
pub struct Search {
    board: Board,
    /// The rows that came without a queen. The length of the stack says which is next.
    open_rows: Vec<usize>,
    /// The queens placed so far: one for each call that the recursion would have waiting.
    stack: Vec<(usize, usize)>,
    /// How far the loop over the next row has got.
    next_col: usize,
    /// Whether the full board has been reported, so that it is time to move on.
    is_reported: bool,
}

impl Search {
    /// A search around the queens already on `board`.
    pub fn new(board: &Board) -> Search {
        let size = board.size();
        let is_open = |&row: &usize| (0..size).all(|col| !board.has_queen(row, col));
        Search {
            board: board.clone(),
            open_rows: (0..size).filter(is_open).collect(),
            stack: Vec::new(),
            next_col: 0,
            is_reported: false,
        }
    }

    /// What a recursive call did: go down to the next row, and start at its left.
    fn place(&mut self, row: usize, col: usize) -> Event {
        self.board.place(row, col);
        self.stack.push((row, col));
        self.next_col = 0;
        Event::Place(row, col)
    }

    /// What a return did: go up a row, and carry on where its loop left off.
    fn take_back(&mut self) -> Option<Event> {
        let (row, col) = self.stack.pop()?; // With nothing to take back, the search is over.
        self.board.remove(row, col);
        self.next_col = col + 1;
        self.is_reported = false;
        Some(Event::TakeBack(row, col))
    }
}

impl Iterator for Search {
    type Item = Event;

    fn next(&mut self) -> Option<Event> {
        if let Some(&row) = self.open_rows.get(self.stack.len()) {
            for col in self.next_col..self.board.size() {
                if is_safe(&self.board, row, col) {
                    return Some(self.place(row, col));
                }
            }
        } else if !self.is_reported {
            self.is_reported = true;
            return Some(Event::Solution);
        }
        self.take_back()
    }
}
