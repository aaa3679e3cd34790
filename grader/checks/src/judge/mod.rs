//! Runs a step's checks. The judge owns the list: a question with no answer is a failure.

mod case;
mod check;
mod exam;
mod examiner;
mod explain;

pub use self::case::{AnyCase, Case, Finding, QUICK, Wrong, any_cases};
pub use self::check::Check;
pub use self::exam::{Exam, ListedCase};
pub use self::examiner::{Examiner, Outcome, Subject};
pub use self::explain::Diagnosis;
