//! Runs a step's checks. The judge owns the list: a question with no answer is a failure.

mod case;
mod exam;
mod examiner;
mod explain;

pub use self::case::{Case, Finding, QUICK, Wrong};
pub use self::exam::{Check, Exam};
pub use self::examiner::{Examiner, Outcome, Subject};
pub use self::explain::Diagnosis;
