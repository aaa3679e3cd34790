//! Who needs a human, grouped by why.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use queens_checks::scheme::Points;
use queens_checks::text::escape_controls;
use queens_checks::verdict::{Judgement, Verdict};

use super::parts::{Members, heading};
use crate::results::{Results, Row, Status};

/// More reasons than this are left to the table.
const MOST_REASONS: usize = 5;

pub struct Concern {
    pub title: &'static str,
    pub advice: &'static str,
    /// Whether there is no grade to return until someone acts.
    pub is_urgent: bool,
    /// Each way in which a student is concerned.
    reasons: fn(&Results, &Row) -> Vec<String>,
}

static CONCERNS: [Concern; 9] = [
    Concern {
        title: "The grader failed",
        advice: "No fault of theirs. Fix the cause and run the grader again.",
        is_urgent: true,
        reasons: |_, row| match &row.status {
            Status::Fault(cause) => vec![cause.clone()],
            _ => Vec::new(),
        },
    },
    Concern {
        title: "No score: could not be read",
        advice: "This is not a zero. Ask for the work again, or set an override in the rubric.",
        is_urgent: true,
        reasons: |_, row| match &row.status {
            Status::Unreadable(cause) if row.total.is_none() => vec![cause.clone()],
            _ => Vec::new(),
        },
    },
    Concern {
        title: "Could not be judged apart",
        advice: "The step uses the student's own helper in a failing step. Read it, and set an override if it is right.",
        is_urgent: false,
        reasons: |results, row| {
            steps_where(results, row, |it| matches!(it.verdict, Verdict::Entangled { .. }))
        },
    },
    Concern {
        title: "Stored answers",
        advice: "The step holds its answers as literals and passes no seeded check, so it earns 15% at most.",
        is_urgent: false,
        reasons: |results, row| steps_where(results, row, Judgement::is_table),
    },
    Concern {
        title: "A zero from a compile error",
        advice: "No two small edits mend the step, however near to right it may be.",
        is_urgent: false,
        reasons: |results, row| {
            zeros(results, row, |judgement| {
                matches!(judgement.verdict, Verdict::Refused(_) | Verdict::Blocked { .. })
            })
        },
    },
    Concern {
        title: "A zero from a time or memory limit",
        advice: "Usually a loop that never ends. The rubric can raise the limits.",
        is_urgent: false,
        reasons: |results, row| zeros(results, row, |judgement| judgement.has_hung),
    },
    Concern {
        title: "Nothing begun",
        advice: "They may have handed in the wrong folder.",
        is_urgent: false,
        reasons: |_, row| {
            let is_begun = row.steps.iter().any(|step| step.mark.judgement.is_begun());
            let is_idle = row.status == Status::Graded && !is_begun;
            is_idle.then(|| "every step is missing, or as handed out".into()).into_iter().collect()
        },
    },
    Concern {
        title: "Overridden",
        advice: "The rubric sets these totals, whatever the code earns.",
        is_urgent: false,
        reasons: |_, row| if row.overridden { row.adjustments.clone() } else { Vec::new() },
    },
    Concern {
        title: "Notes on how it was read",
        advice: "Check that the work they meant is the work that was graded.",
        is_urgent: false,
        reasons: |_, row| row.notes.clone(),
    },
];

pub struct Group {
    pub concern: &'static Concern,
    pub members: Members,
    /// The commonest first.
    pub reasons: Vec<(String, Members)>,
    pub unlisted_reasons: usize,
}

/// The most pressing first.
pub fn groups(results: &Results) -> Vec<Group> {
    let group = |concern: &'static Concern| {
        let mut members = Members::default();
        let mut reasons: BTreeMap<String, Members> = BTreeMap::new();
        for (index, row) in results.students.iter().enumerate() {
            for reason in (concern.reasons)(results, row) {
                members.add(index);
                reasons.entry(escape_controls(&reason)).or_default().add(index);
            }
        }
        let mut reasons = Vec::from_iter(reasons);
        reasons.sort_by_key(|(_, members)| Reverse(members.count()));
        let unlisted_reasons = reasons.len().saturating_sub(MOST_REASONS);
        reasons.truncate(MOST_REASONS);
        Group { concern, members, reasons, unlisted_reasons }
    };
    CONCERNS.iter().map(group).filter(|group| group.members.count() > 0).collect()
}

fn steps_where(results: &Results, row: &Row, picks: fn(&Judgement) -> bool) -> Vec<String> {
    let steps = results.steps.iter().zip(&row.steps);
    steps
        .filter(|(_, step)| picks(&step.mark.judgement))
        .map(|(column, _)| heading(column))
        .collect()
}

/// The steps that have points to give, and gave none for a reason that `is_cause` picks.
fn zeros(results: &Results, row: &Row, is_cause: fn(&Judgement) -> bool) -> Vec<String> {
    let nothing = Points::default();
    let steps = results.steps.iter().zip(&row.steps);
    steps
        .filter(|(column, step)| column.points > nothing && step.points == nothing)
        .filter(|(_, step)| is_cause(&step.mark.judgement))
        .map(|(column, _)| heading(column))
        .collect()
}
