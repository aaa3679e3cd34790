//! One call to a step, and what can be wrong with its answer.

use std::any::Any;
use std::sync::Arc;
use std::time::Duration;

use queens_runner::{Answer, Question};

use crate::board::Position;
use crate::drawing::Drawing;
use crate::verdict::{Exhibit, Got};

/// The CPU time for a call that any right program answers at once.
pub const QUICK: Duration = Duration::from_millis(200);

/// One call to a step, and what makes its answer right.
pub trait Case: Any + Send + Sync {
    fn question(&self) -> Question;

    /// Five times the CPU time that the slowest right style needs once it is optimized, or more.
    fn limit(&self) -> Duration {
        QUICK
    }

    /// What is wrong with the answer, if anything. `None` is an answer that makes no sense.
    fn assess(&self, answer: &Answer) -> Option<Result<(), Wrong>>;

    fn exhibit(&self) -> Exhibit;

    /// Strictly simpler cases, the simplest first, to shrink a failure to.
    fn simpler(&self) -> Vec<AnyCase>;

    /// This step's cases for a board of the instructor's, or why it can have none.
    fn on_board(&self, _board: &Position) -> Result<Vec<AnyCase>, String> {
        Err("this step takes no board. Steps 2 to 7 do".into())
    }
}

/// The judge is not generic over cases: a copy of it for each step would slow a student's first build.
pub type AnyCase = Arc<dyn Case>;

pub fn any_cases(cases: impl IntoIterator<Item = impl Case>) -> Vec<AnyCase> {
    cases.into_iter().map(|case| Arc::new(case) as AnyCase).collect()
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
pub struct Finding {
    pub id: &'static str,
    pub detail: String,
    pub witness: AnyCase,
    /// False where code that does next to nothing could give the same answers.
    pub proves_work: bool,
}

impl Finding {
    pub fn new(id: &'static str, witness: &(impl Case + Clone)) -> Finding {
        Finding { id, detail: String::new(), witness: Arc::new(witness.clone()), proves_work: true }
    }

    pub fn detailed(self, detail: impl Into<String>) -> Finding {
        Finding { detail: detail.into(), ..self }
    }
}
