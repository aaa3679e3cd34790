//! Turns a failed case into feedback: one mistake, on the smallest board that shows it.

use std::io;

use queens_runner::{Crash, Reply};

use super::case::{Case, Finding};
use super::examiner::{Examiner, Outcome};
use crate::mistake::{self, Mistake};
use crate::verdict::{Failure, Verdict};

const MOST_SHRINKS: usize = 60;
const MOST_PRINTED_LINES: usize = 12;

/// How a step's mistakes are named.
pub struct Diagnosis<C> {
    /// The catalogue that [`mistake::named`] reads.
    pub mistakes: &'static str,
    /// Finds the mistake behind a failed case, asking more questions if it needs to. A wrong
    /// diagnosis is worse than none.
    pub find: fn(&C, &mut Examiner) -> io::Result<Option<Finding<C>>>,
}

/// A failed case, with the cases before it in its process if it fails only after them.
pub(super) struct Evidence<'a, C> {
    pub case: &'a C,
    pub outcome: Outcome,
    pub after: Vec<&'a C>,
}

pub(super) fn explain<C: Case>(
    examiner: &mut Examiner,
    diagnosis: &Diagnosis<C>,
    evidence: Evidence<C>,
    check: &str,
) -> io::Result<Verdict> {
    if let Some(todo) = evidence.outcome.todo() {
        return Ok(Verdict::Unwritten { todo: Some(todo.location.clone()) });
    }
    let failure = if evidence.outcome.breaks_a_rule() {
        // Until that is mended, the answers say nothing of the search.
        describe(examiner, evidence.case, evidence.outcome)?
    } else if evidence.after.is_empty() {
        explain_alone(examiner, diagnosis, evidence.case.clone(), evidence.outcome)?
    } else {
        explain_sequence(examiner, evidence)?
    };
    Ok(Verdict::Failed(Box::new(Failure { check: check.into(), ..failure })))
}

fn explain_alone<C: Case>(
    examiner: &mut Examiner,
    diagnosis: &Diagnosis<C>,
    case: C,
    outcome: Outcome,
) -> io::Result<Failure> {
    let (mut shown, mut named) = ((case, outcome), None);
    if let Some(finding) = (diagnosis.find)(&shown.0, examiner)? {
        let is_same = finding.witness.question() == shown.0.question();
        let outcome = if is_same { shown.1.clone() } else { examiner.alone(&finding.witness)? };
        if !outcome.is_right() {
            let found = mistake::named(diagnosis.mistakes, finding.id, &finding.detail);
            named = Some(Mistake { keeps: found.keeps.filter(|_| finding.proves_work), ..found });
            shown = (finding.witness, outcome);
        }
    }
    let (case, outcome) = shrink(examiner, shown)?;
    Ok(Failure { mistake: named, ..describe(examiner, &case, outcome)? })
}

/// A case that fails only after others: finds one earlier call that is enough.
fn explain_sequence<C: Case>(
    examiner: &mut Examiner,
    evidence: Evidence<C>,
) -> io::Result<Failure> {
    let Evidence { case, outcome, after } = evidence;
    let nearest = after.iter().rev().take(8).copied();
    for earlier in [case].into_iter().chain(nearest).chain(after.first().copied()) {
        // Seen twice, so that code which is merely random is not said to keep state.
        let mut repeat = || examiner.first_failure(&[earlier, case]);
        if let (Some((1, _)), Some((1, outcome))) = (repeat()?, repeat()?) {
            let mut failure = describe(examiner, case, outcome)?;
            let (first, second) = (earlier.exhibit(), &mut failure.exhibit);
            second.call = format!("{}, after an earlier call", second.call);
            second.test = format!("{}\n\n{}", first.test, second.test);
            return Ok(Failure { mistake: Some(mistake::general("keeps-state")), ..failure });
        }
    }
    let mut failure = describe(examiner, case, outcome)?;
    failure.exhibit.call.push_str(", after other calls (alone, it gave the right answer)");
    Ok(failure)
}

fn shrink<C: Case>(examiner: &mut Examiner, original: (C, Outcome)) -> io::Result<(C, Outcome)> {
    if original.1.is_slow() {
        return Ok(original);
    }
    let is_alike = |outcome: &Outcome| match (&outcome.reply, &original.1.reply) {
        (Reply::Panic(one), Reply::Panic(other)) => one.location == other.location,
        (Reply::Crash(one), Reply::Crash(other)) => one == other,
        _ => outcome.symptom() == original.1.symptom(),
    };
    let mut smallest = original.0.clone();
    for _ in 0..MOST_SHRINKS {
        let candidates = smallest.simpler();
        match examiner.until(&candidates.iter().collect::<Vec<_>>(), is_alike)? {
            Some((position, outcome)) if is_alike(&outcome) => {
                smallest = candidates[position].clone()
            }
            _ => break,
        }
    }
    let outcome = examiner.alone(&smallest)?;
    Ok(if is_alike(&outcome) { (smallest, outcome) } else { original })
}

fn describe<C: Case>(examiner: &Examiner, case: &C, outcome: Outcome) -> io::Result<Failure> {
    let mut failure =
        Failure { exhibit: case.exhibit(), printed: printed(&outcome), ..Failure::default() };
    match outcome.reply {
        Reply::Answer(_) => failure.got = outcome.wrong.map(|wrong| *wrong.got).unwrap_or_default(),
        Reply::Panic(panic) => {
            failure.got.summary = format!("a panic: {}", panic.message);
            failure.trap = mistake::in_panic(&panic.message);
            failure.location = examiner.subject.locate(panic, case.question())?;
        }
        Reply::Crash(crash) => {
            let (summary, trap) = mistake::in_crash(crash);
            (failure.got.summary, failure.trap) = (summary, Some(trap));
        }
    }
    failure.trap = outcome.refused.map(mistake::in_refusal).or(failure.trap);
    Ok(failure)
}

fn printed(outcome: &Outcome) -> String {
    let mut head = outcome.printed.head();
    // The runtime's own last words hold a thread number, which differs from run to run.
    if outcome.reply == Reply::Crash(Crash::StackOverflow) {
        head.truncate(head.find("\nthread '").unwrap_or(head.len()));
    }
    let mut lines: Vec<&str> = head.lines().take(MOST_PRINTED_LINES).collect();
    if outcome.printed.is_cut() || head.lines().count() > MOST_PRINTED_LINES {
        lines.push("... (and more)");
    }
    lines.join("\n")
}
