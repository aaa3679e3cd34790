//! Which list of steps is being graded.

use super::{STEPS, Step, classic};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Assignment {
    /// This course.
    #[default]
    Rust,
    /// The classic assignment, whose steps are two programs.
    C,
}

impl Assignment {
    pub fn steps(self) -> &'static [&'static Step] {
        match self {
            Assignment::Rust => STEPS,
            Assignment::C => classic::PROGRAMS,
        }
    }

    pub fn numbered(self, number: u8) -> Option<&'static Step> {
        self.steps().iter().copied().find(|step| step.number == number)
    }

    /// The step that `2`, `step2`, `is_safe` or `step2-is-safe` means, in any letter case.
    pub fn find(self, name: &str) -> Option<&'static Step> {
        let name =
            name.trim().trim_end_matches(['/', '\\']).to_lowercase().replace(['_', ' '], "-");
        self.steps().iter().copied().find(|step| {
            let (_, topic) = step.name.split_once('-').unwrap_or_default();
            let number = step.number.to_string();
            [step.name, topic, &number, &format!("step{number}")].contains(&name.as_str())
        })
    }
}
