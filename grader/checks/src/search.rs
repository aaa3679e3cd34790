//! The one search that the judge and the visualizer share.
//!
//! It is a packing search: it picks one candidate from each group so that no two claim the same
//! line. That shape keeps it from being an answer to any step.

use std::ops::ControlFlow;

use crate::board::{Line, Position, Square};

/// One move of the search. Calls and returns nest, as in a recursive solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// A call begins. Its depth is the number of queens that the search has placed.
    Call {
        depth: usize,
    },
    Refuse {
        square: Square,
        attacker: Square,
    },
    Place(Square),
    TakeBack(Square),
    /// The base case: every row has its queen.
    Solution,
    Return {
        depth: usize,
    },
}

/// The candidates for the rows that `given` leaves open, and the lines claimed so far.
pub struct Search {
    size: usize,
    groups: Vec<Vec<Square>>,
    owners: Vec<Option<Square>>,
    chosen: Vec<Square>,
}

impl Search {
    /// A search, row by row and left to right, around queens that do not attack each other.
    pub fn new(given: &Position) -> Search {
        let size = given.size();
        let open_rows = (0..size).filter(|&row| given.queens().iter().all(|q| q.row != row));
        let groups = open_rows.map(|row| (0..size).map(|col| Square { row, col }).collect());
        let owners = vec![None; 3 * size * Line::ALL.len()];
        let chosen = given.queens().to_vec();
        let mut search = Search { size, groups: groups.collect(), owners, chosen };
        for &queen in given.queens() {
            search.claim(queen, Some(queen));
        }
        search
    }

    /// Lets the caller drop or reorder each row's candidates.
    pub fn arrange(mut self, arrange: impl FnMut(&mut Vec<Square>)) -> Search {
        self.groups.iter_mut().for_each(arrange);
        self
    }

    /// Reports each event, with the queens then on the board, until `watch` breaks.
    pub fn run(mut self, mut watch: impl FnMut(Event, &[Square]) -> ControlFlow<()>) {
        let groups = std::mem::take(&mut self.groups);
        let _ = self.pack(&groups, 0, &mut watch);
    }

    /// The first `most` solutions, in the order found.
    pub fn solutions(self, most: usize) -> Vec<Position> {
        let (size, mut found) = (self.size, Vec::new());
        self.run(|event, queens| {
            if matches!(event, Event::Solution) {
                found.push(Position::new(size, queens.iter().copied()));
            }
            if found.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        found
    }

    fn pack(
        &mut self,
        groups: &[Vec<Square>],
        depth: usize,
        watch: &mut impl FnMut(Event, &[Square]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        watch(Event::Call { depth }, &self.chosen)?;
        if depth == groups.len() {
            watch(Event::Solution, &self.chosen)?;
        }
        for &square in groups.get(depth).map_or(&[][..], Vec::as_slice) {
            let [_, column, rising, falling] = self.slots(square);
            if let Some(attacker) =
                self.owners[column].or(self.owners[rising]).or(self.owners[falling])
            {
                watch(Event::Refuse { square, attacker }, &self.chosen)?;
                continue;
            }
            self.claim(square, Some(square));
            self.chosen.push(square);
            watch(Event::Place(square), &self.chosen)?;
            self.pack(groups, depth + 1, watch)?;
            self.chosen.pop();
            self.claim(square, None);
            watch(Event::TakeBack(square), &self.chosen)?;
        }
        watch(Event::Return { depth }, &self.chosen)
    }

    fn slots(&self, square: Square) -> [usize; 4] {
        let slot = |line: Line| {
            (3 * line as usize + 1)
                .wrapping_mul(self.size)
                .wrapping_add_signed(line.through(square))
        };
        [slot(Line::Row), slot(Line::Column), slot(Line::Rising), slot(Line::Falling)]
    }

    fn claim(&mut self, square: Square, owner: Option<Square>) {
        for slot in self.slots(square) {
            self.owners[slot] = owner;
        }
    }
}

/// Every solution that holds the given queens, in order.
pub fn solutions(given: &Position) -> Vec<Position> {
    Search::new(given).solutions(usize::MAX)
}

/// The first solution that holds the given queens.
pub fn first_solution(given: &Position) -> Option<Position> {
    Search::new(given).solutions(1).pop()
}

/// The squares that the row-by-row search tries. It stops counting once it is past `most`.
pub fn tries(given: &Position, stops_at_first: bool, most: u64) -> u64 {
    let mut tries = 0;
    Search::new(given).run(|event, _| {
        tries += u64::from(matches!(event, Event::Place(_) | Event::Refuse { .. }));
        let is_over = tries > most || stops_at_first && event == Event::Solution;
        if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    tries
}
