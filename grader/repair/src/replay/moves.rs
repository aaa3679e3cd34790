//! A replay: the moves of one search, and the source text that made them.

use std::sync::{Arc, OnceLock};
use std::thread;

use queens_checks::board::{Position, Square};
use queens_engine::Options;

/// What one move does.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// Nothing has happened yet.
    Start,
    /// A call begins. The text is the function with its arguments.
    Call(Arc<str>),
    /// The innermost call returns, with its value if that is true or false.
    Return(Option<bool>),
    /// A square is tried and turned down.
    Refuse(Square),
    /// A square is tried and found safe.
    Approve(Square),
    Place(Square),
    TakeBack(Square),
    /// The search goes on with another board, as a solver that works on copies does.
    Switch(Position),
    /// The board is a solution, which is the `n`th different one.
    Solution(u64),
    /// The last move, with the words that close the replay.
    End(Arc<str>),
}

impl Action {
    /// The square that the action is about.
    pub fn square(&self) -> Option<Square> {
        use Action::{Approve, Place, Refuse, TakeBack};
        let (Refuse(square) | Approve(square) | Place(square) | TakeBack(square)) = self else {
            return None;
        };
        Some(*square)
    }
}

/// A line of one of the replay's sources. Both count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub source: usize,
    pub line: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Move {
    pub action: Action,
    /// The line that made the move.
    pub spot: Option<Spot>,
    /// What is wrong, on the first move that breaks a rule.
    pub fault: Option<Arc<str>>,
    /// The queen that the fault is about, for a move that has no square of its own.
    pub culprit: Option<Square>,
}

impl Move {
    pub fn new(action: Action, spot: Option<Spot>) -> Move {
        Move { action, spot, fault: None, culprit: None }
    }
}

pub struct Source {
    pub name: String,
    pub lines: Vec<String>,
}

impl Source {
    pub fn new(name: impl Into<String>, text: &str) -> Source {
        Source { name: name.into(), lines: text.lines().map(String::from).collect() }
    }
}

/// All that a replay shows besides its moves.
pub struct Setting {
    pub title: String,
    pub given: Position,
    pub sources: Vec<Source>,
    pub total: Total,
    /// What the viewer should know before the first move.
    pub notice: Option<&'static str>,
    /// A solution that the answer lacks, to be shown at the end and apart from the student's board.
    pub ours: Option<Position>,
}

pub struct Replay {
    pub setting: Setting,
    pub moves: Moves,
}

/// Made on demand, since a large search has no end in sight. The last is an [`Action::End`].
pub type Moves = Box<dyn Iterator<Item = Move> + Send>;

/// The move that closes a replay for which there is no more room. If the rest is a recording, and
/// so has a known length, it still tells how that ends and what went wrong first.
pub fn cut_short(shown: u64, rest: &mut Moves) -> Move {
    let mut words = format!("The search goes on, but only its first {shown} moves are shown here.");
    let mut fault = None;
    if rest.size_hint().1.is_some() {
        for later in rest {
            fault = fault.or(later.fault.map(|fault| format!("Later: {fault}").into()));
            if let Action::End(ending) = later.action {
                words = format!("{words} {ending}");
            }
        }
    }
    Move { fault, ..Move::new(Action::End(words.into()), None) }
}

/// How many solutions hold the given queens.
pub struct Total {
    given: Position,
    count: Arc<OnceLock<u64>>,
}

impl Total {
    /// With no more open rows than this, counting takes no time to speak of.
    const QUICK_ROWS: usize = 13;

    /// Counts at once if that is quick. Output that must not depend on timing stops there.
    pub fn new(given: &Position) -> Total {
        let total = Total { given: given.clone(), count: Arc::default() };
        if given.size() - given.queens().len() <= Total::QUICK_ROWS {
            count_into(&total.count, given);
        }
        total
    }

    pub fn count_in_background(&self) {
        if self.get().is_none() {
            let (count, given) = (Arc::clone(&self.count), self.given.clone());
            thread::spawn(move || count_into(&count, &given));
        }
    }

    /// The total, unless it is not counted yet or the board is too large for the engine.
    pub fn get(&self) -> Option<u64> {
        self.count.get().copied()
    }
}

fn count_into(slot: &OnceLock<u64>, given: &Position) {
    let blocked: Vec<_> = Square::all(given.size())
        .filter(|&square| !given.has_queen(square) && given.attacker(square).is_some())
        .map(|square| (square.row, square.col))
        .collect();
    if let Ok(count) = queens_engine::count(given.size(), &blocked, Options::default()) {
        let _ = slot.set(count);
    }
}
