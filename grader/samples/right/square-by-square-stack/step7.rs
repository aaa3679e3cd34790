//! Tries every later square of the board in turn.

use step1_board::Board;
use step2_is_safe::is_safe;

pub fn threatened(board: &Board) -> Vec<(usize, usize)> {
    let by_column = (0..board.size()).flat_map(|c| (0..board.size()).map(move |r| (r, c)));
    by_column.filter(|&(r, c)| !is_safe(board, r, c) && !board.has_queen(r, c)).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Place(usize, usize),
    TakeBack(usize, usize),
    Solution,
}

pub struct Search {
    board: Board,
    placed: Vec<usize>,
    cursor: usize,
    just_arrived: bool,
}

impl Search {
    pub fn new(board: &Board) -> Search {
        Search { board: board.clone(), placed: Vec::new(), cursor: 0, just_arrived: true }
    }
}

impl Iterator for Search {
    type Item = Event;

    fn next(&mut self) -> Option<Event> {
        let n = self.board.size();
        if std::mem::take(&mut self.just_arrived) && self.board.queens().len() == n {
            return Some(Event::Solution);
        }
        if let Some(i) = (self.cursor..n * n).find(|i| is_safe(&self.board, i / n, i % n)) {
            self.board.place(i / n, i % n);
            self.placed.push(i);
            (self.cursor, self.just_arrived) = (i + 1, true);
            return Some(Event::Place(i / n, i % n));
        }
        let i = self.placed.pop()?;
        self.board.remove(i / n, i % n);
        self.cursor = i + 1;
        Some(Event::TakeBack(i / n, i % n))
    }
}
