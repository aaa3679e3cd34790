//! What each step is worth, and which steps are a bonus.

use std::collections::BTreeMap;
use std::{fmt, iter, ops};

use crate::mistake::Mistake;
use crate::verdict::{self, CheckResult, Judgement, Repair};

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
pub struct Worth {
    pub points: Points,
    /// A bonus adds to the total and not to the maximum.
    pub bonus: bool,
}

/// Something that is handed in and earns points, as the scheme and the feedback see it.
pub trait Deliverable: Sync {
    fn number(&self) -> u8;
    fn name(&self) -> &str;
    fn title(&self) -> &str;
    fn heading(&self) -> String;
    fn usual_worth(&self) -> Worth;
    /// With none passed.
    fn checks(&self) -> Vec<CheckResult>;
    /// What to tell a student who did not hand it in.
    fn when_missing(&self) -> String;
    fn lesson(&self) -> Option<String>;

    /// Whether it is meant by `2`, `step2`, `is_safe` or `step2-is-safe`, in any letter case.
    fn is_called(&self, name: &str) -> bool {
        let name =
            name.trim().trim_end_matches(['/', '\\']).to_lowercase().replace(['_', ' '], "-");
        let (_, topic) = self.name().split_once('-').unwrap_or_default();
        let number = self.number().to_string();
        [self.name(), topic, &number, &format!("step{number}")].contains(&name.as_str())
    }
}

/// The worth of every step. Its text has a line for each: `step4-all-solutions 20 bonus`.
#[derive(Clone, Default)]
pub struct Scheme {
    steps: Vec<(&'static dyn Deliverable, Worth)>,
    /// What each edit of a repair leaves of the points. At 0 only the checks count, as at home.
    pub near_miss: f64,
    /// The share that a mistake keeps, by its id, where that is not the usual one.
    pub mistakes: BTreeMap<String, f64>,
}

/// The way in which a step earns most.
#[derive(Clone, Copy)]
pub enum Credit<'a> {
    Checks,
    /// The checks, held down to [`TABLE_SHARE`].
    Table,
    NearMiss(&'a Repair),
    /// With the share that it keeps.
    Mistake(&'a Mistake, f64),
}

pub const TABLE_SHARE: f64 = 0.15;

impl Scheme {
    /// With the usual points.
    pub fn new<D: Deliverable>(steps: &[&'static D]) -> Scheme {
        let steps = steps.iter().map(|&step| (step as _, step.usual_worth())).collect();
        Scheme { steps, ..Scheme::default() }
    }

    pub fn steps(&self) -> impl Iterator<Item = &'static dyn Deliverable> {
        self.steps.iter().map(|&(step, _)| step)
    }

    pub fn find(&self, name: &str) -> Option<&'static dyn Deliverable> {
        self.steps().find(|step| step.is_called(name))
    }

    pub fn worth(&self, step: &dyn Deliverable) -> Worth {
        let found = self.steps.iter().find(|(other, _)| other.number() == step.number());
        found.map_or(step.usual_worth(), |&(_, worth)| worth)
    }

    pub fn set(&mut self, step: &dyn Deliverable, worth: Worth) {
        let found = self.steps.iter_mut().filter(|(other, _)| other.number() == step.number());
        found.for_each(|entry| entry.1 = worth);
    }

    /// Whether the check rests on a step that is a bonus here.
    pub fn is_bonus(&self, check: &CheckResult) -> bool {
        self.steps.iter().any(|(step, worth)| worth.bonus && check.needs == Some(step.number()))
    }

    /// Whether every check that is not a bonus passed.
    pub fn passes(&self, judgement: &Judgement) -> bool {
        judgement.checks.iter().all(|check| check.passed || self.is_bonus(check))
    }

    /// The points of those of the step's checks that `counts` picks.
    pub fn share(
        &self,
        step: &dyn Deliverable,
        checks: &[CheckResult],
        counts: impl Fn(&CheckResult) -> bool,
    ) -> Points {
        self.worth(step).points.times(verdict::share(checks, |check| counts(check).into()))
    }

    pub fn earned(&self, step: &dyn Deliverable, judgement: &Judgement) -> Points {
        self.worth(step).points.times(self.credit(judgement).1)
    }

    /// The greatest share of its step that a judgement earns, and how.
    pub fn credit<'a>(&self, judgement: &'a Judgement) -> (Credit<'a>, f64) {
        if judgement.is_table() && judgement.share() > TABLE_SHARE {
            return (Credit::Table, TABLE_SHARE);
        }
        let near_misses = judgement.repairs.iter().map(|repair| {
            let kept = self.near_miss.powi(repair.edits.len() as i32);
            (Credit::NearMiss(repair), kept * repair.after.share())
        });
        // With several causes, the one that keeps least counts.
        let kept = |cause: &'a verdict::Verdict| {
            let mistake = cause.mistake()?;
            let usual = f64::from(mistake.keeps?) / 100.0;
            Some((mistake, self.mistakes.get(&mistake.id).copied().unwrap_or(usual)))
        };
        let named: Option<Vec<_>> = judgement.causes().map(kept).collect();
        let least = named.into_iter().flatten().min_by(|one, other| one.1.total_cmp(&other.1));
        let named = least.map(|(mistake, share)| (Credit::Mistake(mistake, share), share));
        let others =
            near_misses.chain(named).filter(|_| self.near_miss > 0.0 && !judgement.is_table());
        others.fold(
            (Credit::Checks, judgement.share()),
            |best, it| if it.1 > best.1 { it } else { best },
        )
    }

    /// Full marks: everything but the bonuses.
    pub fn max(&self) -> Points {
        let required = self.steps().filter(|&step| !self.worth(step).bonus);
        required.map(|step| self.share(step, &step.checks(), |check| !self.is_bonus(check))).sum()
    }

    /// Reads the text that `Display` writes. The error names the line at fault.
    pub fn parse(mut self, text: &str) -> Result<Scheme, String> {
        for line in text.lines().filter(|line| !line.trim().is_empty()) {
            let words: Vec<&str> = line.split_whitespace().collect();
            let parsed = match words[..] {
                [name, points, kind @ ("required" | "bonus")] => {
                    self.find(name).zip(points.parse::<f64>().ok()).map(|found| (found, kind))
                }
                _ => None,
            };
            let ((step, points), kind) =
                parsed.ok_or(format!("{FILE} has a damaged line: {line:?}"))?;
            self.set(step, Worth { points: points.into(), bonus: kind == "bonus" });
        }
        Ok(self)
    }
}

impl fmt::Display for Scheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.steps.iter().try_for_each(|(step, Worth { points, bonus })| {
            writeln!(f, "{} {points} {}", step.name(), if *bonus { "bonus" } else { "required" })
        })
    }
}
