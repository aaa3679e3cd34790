//! What graded feedback adds: the sum, the repair, and every cause.

use super::page::{Page, Tone};
use super::verdict::{verdict, warnings};
use crate::points::Points;
use crate::scheme::{Credit, Deliverable, Scheme, TABLE_SHARE};
use crate::text::counted;
use crate::verdict::{CheckResult, Judgement, Repair, Verdict};

/// How much of a repair is told.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    Edits,
    /// For a student who can hand in again.
    Lines,
}

/// The repair that earns the points, or else the one that mends most.
pub fn shown_repair<'a>(judgement: &'a Judgement, scheme: &Scheme) -> Option<&'a Repair> {
    match scheme.credit(judgement) {
        (Credit::NearMiss(repair), _) => Some(repair),
        _ => judgement.repairs.last(),
    }
}

/// The reason for every point that the step lost.
pub fn explanation(
    step: &dyn Deliverable,
    judgement: &Judgement,
    scheme: &Scheme,
    detail: Detail,
) -> Page {
    let mut page = Page::default();
    if let Some(sum) = sum(step, judgement, scheme) {
        page.say(Tone::Prose, &sum);
    }
    let repair = shown_repair(judgement, scheme);
    if let Some(repair) = repair {
        page.gap();
        page.append(edits(repair, detail));
    }
    // What one edit mends has one cause.
    let is_one = repair.is_some_and(|it| it.edits.len() == 1 && it.after.is_perfect());
    let causes: Vec<&Verdict> =
        judgement.causes().take(if is_one { 1 } else { usize::MAX }).collect();
    for (number, cause) in (1..).zip(&causes) {
        page.gap();
        if causes.len() > 1 {
            page.say(
                Tone::Bad,
                &format!(
                    "Cause {number} of {}{}.",
                    causes.len(),
                    cost(step, judgement, cause, scheme)
                ),
            );
        }
        page.append(verdict(step, cause));
    }
    let is_new = |left: &&Verdict| {
        !causes.iter().any(|told| told.is_like(left)) && **left != Verdict::Passed
    };
    for left in repair.iter().flat_map(|repair| repair.after.causes()).filter(is_new) {
        page.gap();
        page.say(Tone::Bad, "With that mended, this would still be wrong.");
        page.append(verdict(step, left));
    }
    page.gap();
    page.append(warnings(judgement));
    page
}

/// How the points come about, where they are not just those of the checks.
fn sum(step: &dyn Deliverable, judgement: &Judgement, scheme: &Scheme) -> Option<String> {
    let (worth, earned) = (scheme.worth(step).points, scheme.earned(step, judgement));
    let percent = |share: f64| (share * 1000.0).round() / 10.0;
    let how = match scheme.credit(judgement).0 {
        _ if worth == Points::default() => return None,
        Credit::Checks => return None,
        Credit::Table => format!("Stored answers earn {}% at most", percent(TABLE_SHARE)),
        Credit::Mistake(_, share) => {
            format!("Work with the mistake below keeps {}% of the step", percent(share))
        }
        Credit::NearMiss(Repair { edits, after }) => format!(
            "After {} they would give {}, and such a near miss keeps {}% of that",
            counted(edits.len(), "small edit"),
            worth.times(after.share()),
            percent(scheme.near_miss.powi(edits.len() as i32)),
        ),
    };
    Some(format!(
        "The checks give {} of {worth} points. {how}, so you get {earned}.",
        worth.times(judgement.share())
    ))
}

fn edits(Repair { edits, after }: &Repair, detail: Detail) -> Page {
    let passed = after.checks.iter().filter(|check| check.passed).count();
    let result = if after.is_perfect() {
        "every check".into()
    } else {
        format!("{passed} of the {} checks", after.checks.len())
    };
    let what = match (detail, edits.len()) {
        (Detail::Edits, 1) => "this edit",
        (Detail::Edits, _) => "these edits",
        (Detail::Lines, 1) => "a small edit at this line",
        (Detail::Lines, _) => "small edits at these lines",
    };
    let mut page = Page::default();
    page.say(Tone::Diagnosis, &format!("With {what}, your code passes {result}."));
    for edit in edits {
        page.fact("At:", &edit.location.to_string());
        if detail == Detail::Edits {
            page.diff(&edit.diff);
        }
    }
    page
}

fn cost(step: &dyn Deliverable, judgement: &Judgement, cause: &Verdict, scheme: &Scheme) -> String {
    let Verdict::Failed(failure) = cause else { return String::new() };
    let lost = |check: &CheckResult| {
        scheme
            .share(step, &judgement.checks, |other| std::ptr::eq(other, check))
            .times(1.0 - check.part_earned())
    };
    let failed = failure.failed_checks.iter().filter_map(|&index| judgement.checks.get(index));
    let points: Points = failed.map(lost).sum();
    format!(": {} and {}", counted(failure.failed_checks.len(), "check"), counted(points, "point"))
}
