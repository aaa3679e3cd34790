//! Who needs a human, grouped by why.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use queens_checks::points::Points;
use queens_checks::text::{counted, escape_controls};
use queens_checks::verdict::Verdict;

use super::parts::{Members, heading};
use crate::results::{Flag, Results, Row, Status, StepColumn, StepRow};

/// More reasons than this are left to the table.
const MOST_REASONS: usize = 5;

/// One way in which a student is concerned, and the points that hang on it.
type Reason = (String, Points);

pub struct Concern {
    pub title: &'static str,
    /// What to do.
    pub advice: &'static str,
    /// Whether there is no grade to return until someone acts.
    pub is_urgent: bool,
    reasons: fn(&Results, &Row) -> Vec<Reason>,
}

static CONCERNS: [Concern; 17] = [
    Concern {
        title: "The grader failed",
        advice: "No fault of theirs. Fix the cause, and run `queens-grader grade` again.",
        is_urgent: true,
        reasons: |results, row| match &row.status {
            Status::Fault(cause) => vec![(cause.clone(), results.max)],
            _ => Vec::new(),
        },
    },
    Concern {
        title: "No score: could not be read",
        advice: "This is not a zero. Ask for the work again, and take it in with `queens-grader add`.",
        is_urgent: true,
        reasons: |results, row| match &row.status {
            Status::Unreadable(cause) if row.total.is_none() => vec![(cause.clone(), results.max)],
            _ => Vec::new(),
        },
    },
    Concern {
        title: "Not known how late",
        advice: "Give `days_late` in a sheet from `queens-grader marks`. On Moodle, `gradebook` takes the times from the worksheet.",
        is_urgent: true,
        reasons: |_, row| {
            flagged(row, Flag::LatenessUnknown, row.steps.iter().map(|step| step.points).sum())
        },
    },
    Concern {
        title: "Not marked yet",
        advice: "Fill in a sheet from `queens-grader marks`, save it in `marks/`, and run `queens-grader grade`.",
        is_urgent: true,
        reasons: |results, row| {
            let open = results.manual.iter().filter(|(item, _)| !row.manual.contains_key(*item));
            row.flagged(&[Flag::Unmarked])
                .into_iter()
                .zip(open.map(|(_, &points)| points))
                .collect()
        },
    },
    Concern {
        title: "Marked before the work changed",
        advice: "The marks still count. Read the new work, then copy its `code` from a new sheet into the row.",
        is_urgent: false,
        reasons: |results, row| {
            flagged(row, Flag::MarkedEarlierCode, results.manual.values().copied().sum())
        },
    },
    Concern {
        title: "May not count as you meant",
        advice: "Do as the reason says, and run `queens-grader grade`.",
        is_urgent: false,
        reasons: |results, row| flagged(row, Flag::MayNotCount, results.max),
    },
    Concern {
        title: "Could not be judged apart",
        advice: "The step uses the student's own helper in a failing step. Read it, and if it is right, give the points under `adjust`.",
        is_urgent: false,
        reasons: |results, row| {
            steps_where(results, row, |_, step| {
                matches!(step.judged.judgement.verdict, Verdict::Entangled { .. })
            })
        },
    },
    Concern {
        title: "Stored answers",
        advice: "The answers stand in the code, and no search was seen to find them, so it earns 15% at most. Read it, and if it does search, give the points under `adjust`.",
        is_urgent: false,
        reasons: |results, row| {
            steps_where(results, row, |_, step| step.judged.judgement.is_table())
        },
    },
    Concern {
        title: "A zero from a compile error",
        advice: "Nothing of it could be run. Read it, and give what it deserves under `adjust`.",
        is_urgent: false,
        reasons: |results, row| {
            steps_where(results, row, |column, step| {
                is_zero(column, step)
                    && matches!(
                        step.judged.judgement.verdict,
                        Verdict::Refused(_) | Verdict::Blocked { .. }
                    )
            })
        },
    },
    Concern {
        title: "A zero from a time or memory limit",
        advice: "Look for a loop that never ends. If the code is only slow, raise `time_factor` in the rubric.",
        is_urgent: false,
        reasons: |results, row| {
            steps_where(results, row, |column, step| {
                is_zero(column, step) && step.judged.judgement.has_hung
            })
        },
    },
    Concern {
        title: "Any other zero for work that was begun",
        advice: "The feedback says what went wrong. Read the code, and give what it deserves under `adjust`.",
        is_urgent: false,
        reasons: |results, row| {
            let reason = |(column, step): (&StepColumn, &StepRow)| {
                let judgement = &step.judged.judgement;
                let is_wrong =
                    matches!(judgement.verdict, Verdict::Failed(_)) && !judgement.has_hung;
                let what = judgement.mistake().map_or("no mistake is named", |it| &it.title);
                (is_wrong && is_zero(column, step) && !judgement.is_table())
                    .then(|| (format!("{}: {what}", heading(column)), column.points))
            };
            results.steps.iter().zip(&row.steps).filter_map(reason).collect()
        },
    },
    Concern {
        title: "Nothing begun",
        advice: "Ask whether they sent the wrong folder, and take the right one in with `queens-grader add`.",
        is_urgent: false,
        reasons: |results, row| {
            let is_begun = row.steps.iter().any(|step| step.judged.judgement.is_begun());
            let is_idle = row.status == Status::Graded && !is_begun;
            Vec::from_iter(
                is_idle.then(|| ("every step is missing, or as handed out".into(), results.max)),
            )
        },
    },
    Concern {
        title: "Near misses",
        advice: "One or two small edits would pass every check, and the feedback shows them. To be more lenient, raise `near_miss` in the rubric.",
        is_urgent: false,
        reasons: |results, row| {
            steps_where(results, row, |column, step| {
                column.has_points()
                    && step.judged.judgement.repairs.iter().any(|it| it.after.is_perfect())
            })
        },
    },
    Concern {
        title: "Like our own code",
        advice: "But for names, comments and layout, the step is code from the course's public repository. Ask the student to explain it.",
        is_urgent: false,
        reasons: |_, row| flagged(row, Flag::LikeOurs, Points::default()),
    },
    Concern {
        title: "No README",
        advice: "Ask for it, and take it in with `queens-grader add`. It does not make the work late.",
        is_urgent: false,
        reasons: |_, row| flagged(row, Flag::NoReadme, Points::default()),
    },
    Concern {
        title: "Overridden",
        advice: "The rubric sets these totals, whatever the code earns. Check that it still should.",
        is_urgent: false,
        reasons: |_, row| {
            let (set, earned) = (
                row.total.unwrap_or_default(),
                row.steps.iter().map(|step| step.points).sum::<Points>(),
            );
            let reasons = row.adjustments.iter().filter(|_| row.overridden);
            reasons.map(|text| (text.clone(), set.max(earned) - set.min(earned))).collect()
        },
    },
    Concern {
        title: "Notes on how it was read",
        advice: "Check that the work they meant is the work that was graded. If not, take it in with `queens-grader add`.",
        is_urgent: false,
        reasons: |results, row| {
            once(row.notes.clone(), results.max - row.total.unwrap_or_default())
        },
    },
];

pub struct Group {
    pub concern: &'static Concern,
    pub members: Members,
    /// The commonest first.
    pub reasons: Vec<(String, Members)>,
    pub unlisted_reasons: usize,
    /// The most points that hang on it for one student.
    most: Points,
}

impl Group {
    pub fn stake(&self) -> String {
        let each = if self.members.count() > 1 { " each" } else { "" };
        match (self.concern.is_urgent, self.most == Points::default()) {
            (true, _) => format!(
                "At stake: up to {}{each}. No grade is uploaded until then.",
                counted(self.most, "point")
            ),
            (_, false) => format!("At stake: up to {}{each}.", counted(self.most, "point")),
            (_, true) => "At stake: no points.".into(),
        }
    }
}

/// The most pressing first.
pub fn groups(results: &Results) -> Vec<Group> {
    let group = |concern: &'static Concern| {
        let (mut members, mut most) = (Members::default(), Points::default());
        let mut reasons: BTreeMap<String, Members> = BTreeMap::new();
        for (index, row) in results.students.iter().enumerate() {
            let own = (concern.reasons)(results, row);
            most = most.max(own.iter().map(|&(_, points)| points).sum());
            for (reason, _) in own {
                members.add(index);
                reasons.entry(escape_controls(&reason)).or_default().add(index);
            }
        }
        let mut reasons = Vec::from_iter(reasons);
        reasons.sort_by_key(|(_, members)| Reverse(members.count()));
        let unlisted_reasons = reasons.len().saturating_sub(MOST_REASONS);
        reasons.truncate(MOST_REASONS);
        Group { concern, members, reasons, unlisted_reasons, most }
    };
    CONCERNS.iter().map(group).filter(|group| group.members.count() > 0).collect()
}

fn flagged(row: &Row, flag: Flag, points: Points) -> Vec<Reason> {
    once(row.flagged(&[flag]), points)
}

/// The same points hang on all of these reasons.
fn once(reasons: Vec<String>, mut points: Points) -> Vec<Reason> {
    reasons.into_iter().map(|reason| (reason, std::mem::take(&mut points))).collect()
}

/// Each with the points that it lost.
fn steps_where(
    results: &Results,
    row: &Row,
    picks: fn(&StepColumn, &StepRow) -> bool,
) -> Vec<Reason> {
    let picked = results.steps.iter().zip(&row.steps).filter(|(column, step)| picks(column, step));
    picked.map(|(column, step)| (heading(column), column.points - step.points)).collect()
}

fn is_zero(column: &StepColumn, step: &StepRow) -> bool {
    column.has_points() && step.points == Points::default()
}
