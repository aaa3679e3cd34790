//! `[steps]`: each step's points and weights, and which steps are dropped.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, bail, ensure};
use queens_checks::points::Points;
use queens_checks::scheme::{Deliverable, Scheme, Worth};
use serde::Deserialize;
use toml::Spanned;

use super::range::{Weight, line_of, points};
use crate::assignment::Assignment;

#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(super) struct StepEntry {
    #[serde(deserialize_with = "points")]
    points: Option<Points>,
    bonus: Option<bool>,
    drop: bool,
    /// By a check's number or its title.
    weights: BTreeMap<Spanned<String>, Weight>,
}

/// The assignment's scheme as these entries of the rubric `text` change it.
pub(super) fn scheme(
    assignment: &dyn Assignment,
    entries: &BTreeMap<Spanned<String>, StepEntry>,
    text: &str,
) -> Result<Scheme> {
    let mut scheme = assignment.scheme();
    let mut entries: Vec<_> = entries.iter().collect();
    entries.sort_by_key(|(key, _)| key.span().end);
    let (mut numbers, mut dropped) = (BTreeSet::new(), Vec::new());
    for (key, entry) in entries {
        let line = line_of(key, text);
        let step = find(&scheme, key.get_ref()).with_context(|| format!("line {line}"))?;
        let (number, Worth { points, bonus }) = (step.number(), step.usual_worth());
        ensure!(numbers.insert(number), "line {line} sets step {number} a second time");
        let (points, bonus) = (entry.points.unwrap_or(points), entry.bonus.unwrap_or(bonus));
        scheme.set(step, Worth { points, bonus });
        if !entry.weights.is_empty() {
            let weights = weights(step, &entry.weights, text)?;
            ensure!(
                weights.iter().any(|&weight| weight > 0),
                "line {line}: every check of step {number} weighs 0. Set its points to 0, or drop it"
            );
            scheme.weights.insert(number, weights);
        }
        dropped.extend(entry.drop.then_some((step, line)));
    }
    dropped.iter().for_each(|&(step, _)| scheme.drop_step(step));
    for (step, line) in dropped {
        let users = scheme.steps().filter(|user| assignment.needs(user.number(), step.number()));
        let users = Vec::from_iter(users.map(|user| user.name())).join(", ");
        ensure!(
            users.is_empty(),
            "line {line}: step {} cannot be dropped while these need it: {users}. Drop them too, or make it a bonus",
            step.number()
        );
        ensure!(scheme.steps().next().is_some(), "line {line}: every step is dropped");
    }
    Ok(scheme)
}

pub(super) fn find(scheme: &Scheme, name: &str) -> Result<&'static dyn Deliverable> {
    scheme.find(name).with_context(|| {
        let names = Vec::from_iter(scheme.steps().map(|step| step.name())).join(", ");
        format!("no step is called `{name}`, expected one of {names}")
    })
}

fn weights(
    step: &dyn Deliverable,
    entries: &BTreeMap<Spanned<String>, Weight>,
    text: &str,
) -> Result<Vec<u32>> {
    let (mut checks, mut named) = (step.checks(), BTreeSet::new());
    let count = checks.len();
    for (key, &Weight(weight)) in entries {
        let (name, line) = (key.get_ref().trim(), line_of(key, text));
        let found = (1_u32..).zip(&mut checks).find(|(number, check)| {
            number.to_string() == name || check.title.eq_ignore_ascii_case(name)
        });
        let Some((number, check)) = found else {
            bail!(
                "line {line}: step {} has no check `{name}`. `queens-grader rubric` lists its checks, 1 to {count}",
                step.number()
            );
        };
        ensure!(named.insert(number), "line {line} weighs check {number} a second time");
        check.weight = weight;
    }
    Ok(checks.iter().map(|check| check.weight).collect())
}
