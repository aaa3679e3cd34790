//! What a student handed in, as text with LF line ends.

use queens_checks::step::StepSources;
use queens_checks::steps::STEPS;
use queens_runner::Files;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Submission {
    pub steps: StepSources,
    /// `.c` and `.h` files by their lower-cased names.
    pub c_files: Files,
    /// The start of the student's own README.
    pub readme: Option<String>,
    pub notes: Vec<String>,
}

impl Submission {
    pub fn has_rust(&self) -> bool {
        STEPS.iter().any(|step| self.steps.contains_key(&step.number))
    }
}
