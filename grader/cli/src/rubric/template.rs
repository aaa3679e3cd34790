//! The commented rubric that `queens-grader rubric` prints.

use std::collections::BTreeSet;

use queens_checks::mistake::{self, Mistake};
use queens_checks::scheme::{Deliverable, Worth};
use queens_checks::verdict::CheckResult;

use super::settings::{DEFAULT_SEED, Rubric};
use crate::assignment::Assignment;

impl Rubric {
    /// Every key and every id, with the defaults.
    pub fn template(assignment: &dyn Assignment) -> String {
        let steps: String = assignment.scheme().steps().map(step_entry).collect();
        let mut seen = BTreeSet::new();
        let all = assignment.mistakes().into_iter().flat_map(mistake::all);
        let mistakes: String =
            all.filter(|it| seen.insert(it.id.clone())).map(mistake_entry).collect();
        let lines = include_str!("template.toml").split_inclusive('\n');
        let kept = lines.filter_map(|line| match line.strip_prefix("{seeded}") {
            Some(rest) => assignment.has_seed().then_some(rest),
            None => Some(line),
        });
        let template = kept.collect::<String>().replace("{seed}", &DEFAULT_SEED.to_string());
        template.replace("{steps}\n", &steps).replace("{mistakes}\n", &mistakes)
    }
}

fn step_entry(step: &dyn Deliverable) -> String {
    let Worth { points, bonus } = step.usual_worth();
    let line = |(number, CheckResult { weight, title, .. }): (u32, CheckResult)| {
        format!("{:<20}# {title}\n", format!("# weights.{number} = {weight}"))
    };
    let weights: String = (1..).zip(step.checks()).map(line).collect();
    format!(
        "[steps.{}]\npoints = {points}\nbonus = {bonus}\ndrop = false\n{weights}\n",
        step.name()
    )
}

fn mistake_entry(Mistake { id, title, keeps, .. }: Mistake) -> String {
    let share = f64::from(keeps.unwrap_or_default()) / 100.0;
    format!("{:<36}# {title}\n", format!("# {id} = {share} "))
}
