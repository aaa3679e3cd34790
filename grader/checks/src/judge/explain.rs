//! Turns the first failed case into feedback: one mistake, on the smallest board that shows it.

use std::io;

use super::{Case, Evidence, Examiner, Outcome};
use crate::mistake;
use crate::run::{Crash, Panic, Reply};
use crate::verdict::{Failure, Place, Verdict};

const MOST_SHRINKS: usize = 60;
const MOST_PRINTED_LINES: usize = 12;

pub(super) fn explain<C: Case>(
    examiner: &mut Examiner,
    evidence: Evidence<C>,
    check: &str,
) -> io::Result<Verdict> {
    if let Some(todo) = evidence.outcome.todo() {
        return Ok(Verdict::Unwritten { todo: Some(todo.place.clone()) });
    }
    let failure = if evidence.after.is_empty() {
        explain_alone(examiner, evidence.case.clone(), evidence.outcome)?
    } else {
        explain_sequence(examiner, evidence)?
    };
    Ok(Verdict::Failed(Box::new(Failure { check: check.into(), ..failure })))
}

fn explain_alone<C: Case>(
    examiner: &mut Examiner,
    case: C,
    outcome: Outcome,
) -> io::Result<Failure> {
    let (mut shown, mut named) = ((case, outcome), None);
    if let Some(finding) = shown.0.diagnose(examiner)? {
        let is_same = finding.witness.question() == shown.0.question();
        let outcome = if is_same { shown.1.clone() } else { examiner.alone(&finding.witness)? };
        if !outcome.is_right() {
            let catalogue = examiner.interview.step().mistakes;
            named = Some(mistake::named(catalogue, finding.id, &finding.detail));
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
        (Reply::Panic(one), Reply::Panic(other)) => one.place == other.place,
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
            failure.place = own_place(examiner, case, panic)?;
        }
        Reply::Crash(crash) => {
            let (summary, trap) = mistake::in_crash(crash);
            (failure.got.summary, failure.trap) = (summary, Some(trap));
        }
    }
    Ok(failure)
}

/// The student's line behind a panic: in this step if it can be found, and never in the reference.
fn own_place<C: Case>(examiner: &Examiner, case: &C, panic: Panic) -> io::Result<Option<Place>> {
    let interview = &examiner.interview;
    if panic.place.file.starts_with(&interview.step().source_folder()) {
        return Ok(Some(panic.place));
    }
    let traced = interview.trace(case.question(), case.limit())?;
    Ok(traced.or(Some(panic.place).filter(|place| place.file.starts_with("exercises/"))))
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
