//! What there is to see after some moves: the board, the call stack and the counters.

use std::cell::OnceCell;
use std::sync::Arc;

use queens_checks::board::{Position, Square};

use super::moves::{Action, Move};

/// What stands on a square, or reaches it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Free,
    Threatened,
    Queen,
}

/// One call on the stack.
#[derive(Clone, Debug)]
pub struct Frame {
    pub call: Arc<str>,
    /// The last thing that this call did itself.
    pub reached: Option<Action>,
    pub has_placed: bool,
}

#[derive(Clone, Debug)]
pub struct Scene {
    /// How many moves have been made.
    pub index: u64,
    pub last: Move,
    pub position: Position,
    /// Outermost first. A call that returns stays for that one scene, to be seen leaving.
    pub stack: Vec<Frame>,
    pub tries: u64,
    pub backtracks: u64,
    pub solutions: u64,
    /// Whether the last move is a return from a call that was refused every square it tried.
    pub dead_end: bool,
    /// Whether the last move is a solution that was found before.
    pub repeat: bool,
    /// The square that was last found safe. Placing a queen there is not a second try.
    approved: Option<Square>,
    cells: OnceCell<Vec<Cell>>,
}

impl Scene {
    pub fn start(given: &Position) -> Scene {
        Scene {
            index: 0,
            last: Move::new(Action::Start, None),
            position: given.clone(),
            stack: Vec::new(),
            tries: 0,
            backtracks: 0,
            solutions: 0,
            dead_end: false,
            repeat: false,
            approved: None,
            cells: OnceCell::new(),
        }
    }

    pub fn apply(&mut self, next: Move) {
        if matches!(self.last.action, Action::Return(_)) {
            self.stack.pop();
        }
        self.index += 1;
        self.dead_end = false;
        match &next.action {
            Action::Call(call) => {
                self.stack.push(Frame { call: Arc::clone(call), reached: None, has_placed: false });
            }
            Action::Return(value) => {
                self.dead_end = *value != Some(true)
                    && self.stack.last().is_some_and(|frame| {
                        !frame.has_placed && matches!(frame.reached, Some(Action::Refuse(last)) if self.is_in_a_closed_line(last))
                    });
            }
            Action::Refuse(_) => self.tries += 1,
            Action::Approve(square) => {
                self.tries += 1;
                self.approved = Some(*square);
            }
            Action::Place(square) => {
                self.tries += u64::from(self.approved.take() != Some(*square));
                self.set_position(self.position.with(*square));
            }
            Action::TakeBack(square) => {
                self.backtracks += 1;
                self.set_position(self.position.without(*square));
            }
            Action::Switch(position) => self.set_position(position.clone()),
            Action::Solution(number) => {
                self.repeat = *number <= self.solutions;
                self.solutions = self.solutions.max(*number);
            }
            Action::Start | Action::End(_) => {}
        }
        if let Some(frame) = self.stack.last_mut()
            && !matches!(next.action, Action::Call(_) | Action::Switch(_) | Action::End(_))
        {
            frame.has_placed |= matches!(next.action, Action::Place(_) | Action::Approve(_));
            frame.reached = Some(next.action.clone());
        }
        self.last = next;
    }

    /// Every square, row by row.
    pub fn cells(&self) -> &[Cell] {
        let cell = |square| match self.position.attacker(square) {
            None => Cell::Free,
            Some(queen) if queen == square => Cell::Queen,
            Some(_) => Cell::Threatened,
        };
        self.cells.get_or_init(|| Square::all(self.position.size()).map(cell).collect())
    }

    /// The square that the last move was about.
    pub fn focus(&self) -> Option<Square> {
        self.last.action.square().or(self.last.culprit)
    }

    /// The queen that attacks the square that was just tried or filled.
    pub fn attacker(&self) -> Option<Square> {
        match self.last.action {
            Action::Refuse(square) | Action::Approve(square) => self.position.attacker(square),
            Action::Place(square) => self.position.without(square).attacker(square),
            _ => None,
        }
    }

    pub fn is_solution(&self) -> bool {
        matches!(self.last.action, Action::Solution(_))
    }

    pub fn is_end(&self) -> bool {
        matches!(self.last.action, Action::End(_))
    }

    /// Whether no square of its row is safe, or none of its column.
    fn is_in_a_closed_line(&self, Square { row, col }: Square) -> bool {
        let is_closed = |square| self.position.attacker(square).is_some();
        let all = || 0..self.position.size();
        all().all(|col| is_closed(Square { row, col }))
            || all().all(|row| is_closed(Square { row, col }))
    }

    fn set_position(&mut self, position: Position) {
        self.position = position;
        self.cells = OnceCell::new();
    }
}
