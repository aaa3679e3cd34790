//! What a student handed in, as text with LF line ends.

use queens_checks::step::StepSources;
use queens_checks::steps::STEPS;
use queens_runner::Files;
use serde::Serialize;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Submission {
    pub steps: StepSources,
    /// `.c` and `.h` files by their names, made portable and lower-case.
    pub c_files: Files,
    /// The start of the student's own README.
    pub readme: Option<String>,
    pub notes: Vec<String>,
}

impl Submission {
    /// The same for the same sources.
    pub fn sources_id(&self) -> String {
        digest(&(&self.steps, &self.c_files))
    }

    /// The same for all that a marker reads. The letter keeps a spreadsheet from seeing a number.
    pub fn code(&self) -> String {
        format!("c{}", &digest(&(&self.steps, &self.c_files, &self.readme))[..10])
    }

    pub fn has_rust(&self) -> bool {
        STEPS.iter().any(|step| self.steps.contains_key(&step.number))
    }
}

fn digest(value: &impl Serialize) -> String {
    blake3::hash(&serde_json::to_vec(value).expect("plain data serializes")).to_hex()[..24].into()
}
