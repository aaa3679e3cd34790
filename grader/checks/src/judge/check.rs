//! Cases that earn their points together.

use super::case::{AnyCase, Case, any_cases};
use crate::verdict::CheckResult;

/// Its cases run in order, so the cheapest should come first.
pub struct Check {
    pub(super) result: CheckResult,
    pub(super) cases: Vec<AnyCase>,
    pub(super) is_about_repeats: bool,
    pub(super) is_by_size: bool,
    pub(super) is_seeded: bool,
    /// The instructor's. A constant may answer it, so it earns only if one of ours does.
    pub(super) is_own: bool,
    pub(super) beside: Option<usize>,
    pub(super) rests_on: Option<&'static [usize]>,
}

impl Check {
    pub fn new(
        title: impl Into<String>,
        weight: u32,
        cases: impl IntoIterator<Item = impl Case>,
    ) -> Self {
        Check::of(CheckResult::new(title, weight), any_cases(cases))
    }

    pub(super) fn of(result: CheckResult, cases: Vec<AnyCase>) -> Self {
        Check {
            result,
            cases,
            is_about_repeats: false,
            is_by_size: false,
            is_seeded: false,
            is_own: false,
            beside: None,
            rests_on: None,
        }
    }

    /// Makes this the one check that pays for state kept between calls, wherever that shows.
    pub fn about_repeats(self) -> Self {
        Check { is_about_repeats: true, ..self }
    }

    /// Each case is a size, and earns its part once half of them are right. No constant is.
    pub fn by_size(self) -> Self {
        Check { is_by_size: true, ..self }
    }

    /// No table of answers can pass it.
    pub fn seeded(self) -> Self {
        Check { is_seeded: true, ..self }
    }

    /// For a check that expects "no": it passes only if a case of the check at `index` does.
    pub fn beside(self, index: usize) -> Self {
        Check { beside: Some(index), ..self }
    }

    /// Its failure is a cause of its own, unless a check at one of these indices fails too.
    /// Without this, it rests on every check before it.
    pub fn resting_on(self, indices: &'static [usize]) -> Self {
        Check { rests_on: Some(indices), ..self }
    }

    /// Makes this check a bonus wherever `step` is one.
    pub fn needing(mut self, step: u8) -> Self {
        self.result.needs = Some(step);
        self
    }
}
