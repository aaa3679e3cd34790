//! The class in numbers: the spread of its scores, and the pass rate of each check.

use queens_checks::points::Points;

use super::parts::{heading, percent};
use crate::results::{Results, StepRow};

/// Of the students who have a score.
pub struct Spread {
    pub scored: usize,
    pub mean: f64,
    pub median: f64,
    /// How many are in each tenth of the maximum, and then how many have all of it.
    counts: [usize; 11],
}

pub struct Bar {
    pub label: String,
    pub count: usize,
    pub height: usize,
}

impl Spread {
    pub fn of(results: &Results) -> Option<Spread> {
        let mut totals: Vec<Points> = results.students.iter().filter_map(|row| row.total).collect();
        totals.sort();
        let scored = totals.len();
        let middle = [*totals.get(scored / 2)?, totals[(scored - 1) / 2]];
        let mut counts = [0; 11];
        totals.iter().for_each(|&total| counts[percent(total, results.max).min(100) / 10] += 1);
        Some(Spread { scored, mean: mean(&totals), median: mean(&middle), counts })
    }

    pub fn full_marks(&self) -> usize {
        self.counts[10]
    }

    pub fn bars(&self) -> impl Iterator<Item = Bar> {
        let tallest = self.counts.into_iter().max().unwrap_or_default();
        (0..).step_by(10).zip(self.counts).map(move |(from, count)| Bar {
            label: if from < 100 { format!("{from}–{}", from + 9) } else { from.to_string() },
            count,
            height: percent(count as f64, tallest as f64),
        })
    }
}

/// One step, among the students who began it.
pub struct Rates<'a> {
    pub heading: String,
    pub points: Points,
    pub begun: usize,
    pub mean: f64,
    pub checks: Vec<Rate<'a>>,
}

pub struct Rate<'a> {
    pub title: &'a str,
    pub passed: usize,
    pub percent: usize,
}

/// Of each step that anyone began.
pub fn rates(results: &Results) -> Vec<Rates<'_>> {
    let of_step = |(index, column)| {
        let all = results.students.iter().filter_map(|row| row.steps.get(index));
        let begun: Vec<&StepRow> =
            all.filter(|step: &&StepRow| step.judged.judgement.is_begun()).collect();
        let checks =
            begun.first()?.judged.judgement.checks.iter().enumerate().map(|(at, check)| {
                let results = begun.iter().filter_map(|step| step.judged.judgement.checks.get(at));
                let passed = results.filter(|check| check.passed).count();
                Rate {
                    title: &check.title,
                    passed,
                    percent: percent(passed as f64, begun.len() as f64),
                }
            });
        let earned: Vec<Points> = begun.iter().map(|step| step.points).collect();
        Some(Rates {
            heading: heading(column),
            points: column.points,
            begun: begun.len(),
            mean: mean(&earned),
            checks: checks.collect(),
        })
    };
    results.steps.iter().enumerate().filter_map(of_step).collect()
}

/// To one decimal.
fn mean(points: &[Points]) -> f64 {
    let sum: Points = points.iter().copied().sum();
    (f64::from(sum) / points.len() as f64 * 10.0).round() / 10.0
}
