//! One call to a step, and what can be wrong with its answer.

use std::time::Duration;

use queens_runner::{Answer, Question};

use crate::board::Position;
use crate::drawing::Drawing;
use crate::verdict::{Exhibit, Got};

/// The CPU time for a call that any right program answers at once.
pub const QUICK: Duration = Duration::from_millis(200);

/// One call to a step, and what makes its answer right.
pub trait Case: Clone + Send + Sync + 'static {
    fn question(&self) -> Question;

    /// Five times the CPU time that the slowest right style needs once it is optimized, or more.
    fn limit(&self) -> Duration {
        QUICK
    }

    /// What is wrong with the answer, if anything. `None` is an answer that makes no sense.
    fn assess(&self, answer: &Answer) -> Option<Result<(), Wrong>>;

    fn exhibit(&self) -> Exhibit;

    /// Strictly simpler cases, the simplest first, to shrink a failure to.
    fn simpler(&self) -> Vec<Self>;

    /// This step's cases for a board of the instructor's, or why it can have none.
    fn on_board(&self, _board: &Position) -> Result<Vec<Self>, String> {
        Err("this step takes no board. Steps 2 to 7 do".into())
    }
}

/// A wrong answer.
#[derive(Clone, Debug)]
pub struct Wrong {
    /// The kind of wrongness, which shrinking keeps.
    pub symptom: &'static str,
    pub got: Box<Got>,
}

impl Wrong {
    pub fn new(symptom: &'static str, summary: impl Into<String>) -> Wrong {
        Wrong { symptom, got: Box::new(Got { summary: summary.into(), ..Got::default() }) }
    }

    pub fn drawn(mut self, drawing: Drawing) -> Wrong {
        self.got.drawing = Some(drawing);
        self
    }
}

/// A diagnosis: an entry of the step's `mistakes.md`, and a case that shows it.
pub struct Finding<C> {
    pub id: &'static str,
    pub detail: String,
    pub witness: C,
    /// False where code that does next to nothing could give the same answers.
    pub proves_work: bool,
}

impl<C: Clone> Finding<C> {
    pub fn new(id: &'static str, witness: &C) -> Finding<C> {
        Finding { id, detail: String::new(), witness: witness.clone(), proves_work: true }
    }

    pub fn detailed(self, detail: impl Into<String>) -> Finding<C> {
        Finding { detail: detail.into(), ..self }
    }
}
