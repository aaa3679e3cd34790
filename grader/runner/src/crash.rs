//! The ways in which a child stops.

use std::time::Duration;

/// Why a child gave no more answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crash {
    /// It used up this much CPU time.
    OutOfTime(Duration),
    /// It kept printing until its time ran out.
    Flood,
    Waiting,
    /// The [`crate::Budget`] that it shares with earlier children ran out.
    OverBudget,
    OutOfMemory,
    StackOverflow,
    Exited(i32),
    Aborted,
    AnswerTooLarge,
    Garbled,
}

impl Crash {
    /// Whether it takes a whole limit to see, so that it is not worth seeing twice.
    pub fn is_slow(self) -> bool {
        !matches!(self, Crash::StackOverflow | Crash::Exited(_) | Crash::Aborted | Crash::Garbled)
    }

    /// Whether a faster build of the same code might have given an answer.
    pub fn is_busy(self) -> bool {
        matches!(self, Crash::OutOfTime(_) | Crash::Flood | Crash::OutOfMemory)
    }
}
