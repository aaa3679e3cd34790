//! What each step is worth, and which steps are a bonus.

use std::collections::BTreeMap;
use std::{fmt, iter, ops};

use crate::step::Step;
use crate::steps::{self, Assignment};
use crate::verdict::{CheckResult, Judgement, Verdict};

/// Where a handout keeps its scheme, from the course's top folder.
pub const FILE: &str = "grader/points.txt";

/// Points, held in hundredths so that sums are exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "f64", into = "f64"))]
pub struct Points(u64);

impl From<f64> for Points {
    fn from(points: f64) -> Points {
        Points((points * 100.0).round() as u64)
    }
}

impl From<Points> for f64 {
    fn from(points: Points) -> f64 {
        points.0 as f64 / 100.0
    }
}

impl Points {
    pub fn times(self, factor: f64) -> Points {
        Points((self.0 as f64 * factor).round() as u64)
    }
}

impl ops::Sub for Points {
    type Output = Points;

    /// Never less than nothing.
    fn sub(self, other: Points) -> Points {
        Points(self.0.saturating_sub(other.0))
    }
}

impl iter::Sum for Points {
    fn sum<I: Iterator<Item = Points>>(points: I) -> Points {
        Points(points.map(|points| points.0).sum())
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f64::from(*self).fmt(f)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Worth {
    pub points: Points,
    /// A bonus adds to the total and not to the maximum.
    pub bonus: bool,
}

/// The worth of every step. Its text has a line for each: `step4-all-solutions 20 bonus`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Scheme {
    assignment: Assignment,
    changed: BTreeMap<u8, Worth>,
}

impl Scheme {
    /// The assignment's usual points.
    pub fn of(assignment: Assignment) -> Scheme {
        Scheme { assignment, changed: BTreeMap::new() }
    }

    pub fn assignment(&self) -> Assignment {
        self.assignment
    }

    pub fn steps(&self) -> &'static [&'static Step] {
        self.assignment.steps()
    }

    pub fn worth(&self, step: &Step) -> Worth {
        let usual = Worth { points: f64::from(step.points).into(), bonus: step.is_extra };
        self.changed.get(&step.number).copied().unwrap_or(usual)
    }

    pub fn set(&mut self, step: &Step, worth: Worth) {
        self.changed.insert(step.number, worth);
    }

    pub fn required(&self) -> impl Iterator<Item = &'static Step> {
        self.steps().iter().copied().filter(|step| !self.worth(step).bonus)
    }

    /// Whether the check rests on a step that is a bonus here.
    pub fn is_bonus(&self, check: &CheckResult) -> bool {
        check.needs.and_then(steps::numbered).is_some_and(|step| self.worth(step).bonus)
    }

    /// Whether every check that is not a bonus passed.
    pub fn passes(&self, judgement: &Judgement) -> bool {
        judgement.checks.iter().all(|check| check.passed || self.is_bonus(check))
    }

    /// The points of those of the step's checks that `counts` picks.
    pub fn share(
        &self,
        step: &Step,
        checks: &[CheckResult],
        counts: impl Fn(&CheckResult) -> bool,
    ) -> Points {
        let whole: u32 = checks.iter().map(|check| check.weight).sum();
        let part: u32 = checks.iter().filter(|check| counts(check)).map(|check| check.weight).sum();
        self.worth(step).points.times(f64::from(part) / f64::from(whole))
    }

    pub fn earned(&self, step: &Step, judgement: &Judgement) -> Points {
        self.share(step, &judgement.checks, |check| check.passed)
    }

    /// Full marks: everything but the bonuses.
    pub fn max(&self) -> Points {
        let required = |step| {
            let checks = Step::exam(step, 0).unasked(Verdict::Missing).checks;
            self.share(step, &checks, |check| !self.is_bonus(check))
        };
        self.required().map(required).sum()
    }

    /// Reads the text that `Display` writes. The error names the line at fault.
    pub fn parse(text: &str) -> Result<Scheme, String> {
        let mut scheme = Scheme::default();
        for line in text.lines().filter(|line| !line.trim().is_empty()) {
            let words: Vec<&str> = line.split_whitespace().collect();
            let parsed = match words[..] {
                [name, points, kind @ ("required" | "bonus")] => {
                    steps::find(name).zip(points.parse::<f64>().ok()).map(|found| (found, kind))
                }
                _ => None,
            };
            let ((step, points), kind) =
                parsed.ok_or(format!("{FILE} has a damaged line: {line:?}"))?;
            scheme.set(step, Worth { points: points.into(), bonus: kind == "bonus" });
        }
        Ok(scheme)
    }
}

impl fmt::Display for Scheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.steps().iter().try_for_each(|step| {
            let Worth { points, bonus } = self.worth(step);
            writeln!(f, "{} {points} {}", step.name, if bonus { "bonus" } else { "required" })
        })
    }
}
