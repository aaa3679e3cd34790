//! Predict mode: where does the next queen go, or does the search backtrack?

use queens_checks::board::Square;
use queens_repair::replay::moves::Action;
use queens_repair::replay::scene::Scene;
use queens_repair::replay::words::attack;

use super::timeline::Timeline;

/// A search that changes nothing for this many moves is not asked about.
const LOOKAHEAD: usize = 5000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guess {
    Place(Square),
    Backtrack,
}

pub struct Question {
    pub cursor: Square,
    truth: Guess,
    /// The move that settles the question.
    settled_at: u64,
}

pub struct Verdict {
    pub right: bool,
    pub text: String,
}

#[derive(Default)]
pub struct Predictor {
    pub question: Option<Question>,
    pub verdict: Option<Verdict>,
    pub asked: u32,
    pub right: u32,
    quiet_until: u64,
}

impl Predictor {
    /// Asks about the next change to the board, unless that is already answered.
    pub fn consider(&mut self, timeline: &mut Timeline) {
        let scene = timeline.scene();
        let (index, size) = (scene.index, scene.position.size());
        if self.question.is_some()
            || index < self.quiet_until
            || scene.position.queens().len() >= size
        {
            return;
        }
        let is_open = |&row: &usize| scene.position.queens().iter().all(|queen| queen.row != row);
        let cursor = Square::new((0..size).find(is_open).unwrap_or(0), 0);
        for ahead in 0..LOOKAHEAD {
            let truth = match timeline.peek(ahead).map(|next| &next.action) {
                // The question reads better once the call that it is about has begun.
                Some(Action::Call(_)) if ahead == 0 => return,
                Some(Action::Place(square)) => Guess::Place(*square),
                Some(Action::TakeBack(_)) => Guess::Backtrack,
                Some(Action::Switch(_) | Action::End(_)) | None => return,
                Some(_) => continue,
            };
            self.question = Some(Question { cursor, truth, settled_at: index + ahead as u64 + 1 });
            return;
        }
    }

    pub fn answer(&mut self, guess: Guess, scene: &Scene) {
        let Some(question) = self.question.take() else { return };
        let right = guess == question.truth;
        let truth = match question.truth {
            Guess::Place(square) => format!("the next queen goes on {square}"),
            Guess::Backtrack => "the search backtracks".into(),
        };
        let reason = match guess {
            Guess::Place(square) if !right => match scene.position.attacker(square) {
                Some(queen) => format!(" {square} is not safe: {}.", attack(queen, square)),
                None => format!(" {square} is safe, but it is not what this search does next."),
            },
            _ => String::new(),
        };
        let text = format!("{}: {truth}.{reason}", if right { "Right" } else { "No" });
        self.verdict = Some(Verdict { right, text });
        self.asked += 1;
        self.right += u32::from(right);
        self.quiet_until = question.settled_at;
    }

    /// Drops the question and the verdict, for when the user moves elsewhere.
    pub fn forget(&mut self) {
        (self.question, self.verdict, self.quiet_until) = (None, None, 0);
    }
}
