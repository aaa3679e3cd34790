//! Turns a recorder's notes into the moves of a replay.
//!
//! Each note carries the board that the code was looking at. When that is not the board on show,
//! the code has moved to a copy or changed a field directly, and the difference becomes moves too.

use std::collections::{BTreeMap, HashMap, HashSet};

use queens_checks::board::{Position, Square};
use queens_runner::Location;

use super::moves::{Action, Move, Source, Spot};
use super::notes::Note;

pub struct Script<'a> {
    pub moves: Vec<Move>,
    pub sources: Vec<Source>,
    /// The moves on which a call returns a board that it had borrowed with `&mut`.
    pub lent_returns: HashSet<usize>,
    files: &'a BTreeMap<String, String>,
    /// Whether the code searches on its boards, so that a board with fewer queens is a backtrack.
    searches: bool,
    position: Position,
    /// The queens in the order that they came.
    placed: Vec<Square>,
    solutions: HashMap<Position, u64>,
    /// Whether the board has become a solution, which is announced once the base case is reached.
    solution_due: bool,
}

impl<'a> Script<'a> {
    pub fn new(given: &Position, files: &'a BTreeMap<String, String>, searches: bool) -> Self {
        Script {
            moves: Vec::new(),
            sources: Vec::new(),
            lent_returns: HashSet::new(),
            files,
            searches,
            position: given.clone(),
            placed: given.queens().to_vec(),
            solutions: HashMap::new(),
            solution_due: given.is_solution(),
        }
    }

    pub fn follow(&mut self, Note { action, location, board }: Note) {
        let spot = self.spot(&location);
        let is_return = matches!(action, Action::Return(_));
        let is_lent = is_return && board.is_some();
        if let Some(board) = board.filter(|board| *board != self.position) {
            self.announce_solution(None);
            self.go_to(board);
        }
        if !matches!(action, Action::Call(_)) {
            self.announce_solution(spot.filter(|_| is_return));
        }
        self.lent_returns.extend(is_lent.then_some(self.moves.len()));
        self.make(action, spot);
    }

    /// Shows the board that the code left behind, if there is one, and closes the replay.
    pub fn finish(&mut self, board: Option<Position>, end: Move) {
        self.announce_solution(None);
        if let Some(board) = board.filter(|board| *board != self.position) {
            self.make(Action::Switch(board), None);
            self.announce_solution(None);
        }
        self.moves.push(end);
    }

    /// Whether the board has ever been this solution.
    pub fn has_reached(&self, solution: &Position) -> bool {
        self.solutions.contains_key(solution)
    }

    pub fn has_reached_any(&self) -> bool {
        !self.solutions.is_empty()
    }

    /// Where a line of the student's is among the replay's sources, which it joins if it must.
    pub fn spot(&mut self, location: &Location) -> Option<Spot> {
        let text = self.files.get(&location.file)?;
        let known = self.sources.iter().position(|source| source.name == location.file);
        let source = known.unwrap_or_else(|| {
            self.sources.push(Source::new(&location.file, text));
            self.sources.len() - 1
        });
        let line =
            location.line.checked_sub(1).filter(|&line| line < self.sources[source].lines.len())?;
        Some(Spot { source, line })
    }

    fn go_to(&mut self, board: Position) {
        let added: Vec<Square> =
            board.queens().iter().copied().filter(|&q| !self.position.has_queen(q)).collect();
        let gone: Vec<Square> =
            self.placed.iter().rev().copied().filter(|&q| !board.has_queen(q)).collect();
        match (&added[..], &gone[..]) {
            ([queen], []) => self.make(Action::Place(*queen), None),
            ([], _) if self.searches => {
                gone.into_iter().for_each(|queen| self.make(Action::TakeBack(queen), None));
            }
            _ => self.make(Action::Switch(board), None),
        }
    }

    fn make(&mut self, action: Action, spot: Option<Spot>) {
        match &action {
            Action::Place(square) if !self.position.has_queen(*square) => {
                self.position = self.position.with(*square);
                self.placed.push(*square);
                self.solution_due = self.position.is_solution();
            }
            Action::TakeBack(square) => {
                self.position = self.position.without(*square);
                self.placed.retain(|queen| queen != square);
            }
            Action::Switch(board) => {
                (self.position, self.placed) = (board.clone(), board.queens().to_vec());
                self.solution_due = board.is_solution() && !self.solutions.contains_key(board);
            }
            _ => {}
        }
        self.moves.push(Move::new(action, spot));
    }

    fn announce_solution(&mut self, spot: Option<Spot>) {
        if std::mem::take(&mut self.solution_due) {
            let next = self.solutions.len() as u64 + 1;
            let number = *self.solutions.entry(self.position.clone()).or_insert(next);
            let spot = spot.or(self.moves.last().and_then(|last| last.spot));
            self.moves.push(Move::new(Action::Solution(number), spot));
        }
    }
}
