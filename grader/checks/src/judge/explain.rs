//! Turns a failed case into feedback: one mistake, on the smallest board that shows it.

use std::any::Any;
use std::io;

use queens_runner::{Crash, Reply};

use super::case::{AnyCase, Case, Finding};
use super::examiner::{Examiner, Outcome};
use crate::mistake::{self, Mistake};
use crate::verdict::{Failure, Verdict};

const MOST_SHRINKS: usize = 60;
const MOST_PRINTED_LINES: usize = 12;

/// How a step's mistakes are named.
pub struct Diagnosis {
    mistakes: &'static str,
    find: Box<Find>,
}

type Find = dyn Fn(&dyn Any, &mut Examiner) -> Found + Send + Sync;
type Found = io::Result<Option<Finding>>;

impl Diagnosis {
    /// `find` finds the mistake behind a failed case, asking more questions if it needs to. A wrong
    /// diagnosis is worse than none. `mistakes` is the catalogue that [`mistake::named`] reads.
    pub fn new<C: Case>(mistakes: &'static str, find: fn(&C, &mut Examiner) -> Found) -> Diagnosis {
        let find = Box::new(move |case: &dyn Any, examiner: &mut Examiner| {
            find(case.downcast_ref().expect("a step's cases are of one type"), examiner)
        });
        Diagnosis { mistakes, find }
    }
}

/// A failed case, with the cases before it in its process if it fails only after them.
pub(super) struct Evidence<'a> {
    pub case: &'a dyn Case,
    pub outcome: Outcome,
    pub after: Vec<&'a dyn Case>,
}

pub(super) fn explain(
    examiner: &mut Examiner,
    diagnosis: Option<&Diagnosis>,
    evidence: Evidence,
    check: &str,
) -> io::Result<Verdict> {
    if let Some(todo) = evidence.outcome.todo() {
        return Ok(Verdict::Unwritten { todo: Some(todo.location.clone()) });
    }
    let failure = if evidence.outcome.breaks_a_rule() {
        // Until that is mended, the answers say nothing of the search.
        describe(examiner, evidence.case, evidence.outcome)?
    } else if evidence.after.is_empty() {
        explain_alone(examiner, diagnosis, evidence.case, evidence.outcome)?
    } else {
        explain_sequence(examiner, evidence)?
    };
    Ok(Verdict::Failed(Box::new(Failure { check: check.into(), ..failure })))
}

fn explain_alone(
    examiner: &mut Examiner,
    diagnosis: Option<&Diagnosis>,
    case: &dyn Case,
    outcome: Outcome,
) -> io::Result<Failure> {
    if let Some(Diagnosis { mistakes, find }) = diagnosis
        && let Some(Finding { id, detail, witness, proves_work }) = find(case, examiner)?
    {
        let is_same = witness.question() == case.question();
        let outcome = if is_same { outcome.clone() } else { examiner.alone(&*witness)? };
        if !outcome.is_right() {
            let named = mistake::named(mistakes, id, &detail);
            let mistake = Some(Mistake { keeps: named.keeps.filter(|_| proves_work), ..named });
            return Ok(Failure { mistake, ..describe_smallest(examiner, &*witness, outcome)? });
        }
    }
    describe_smallest(examiner, case, outcome)
}

/// A case that fails only after others: finds one earlier call that is enough.
fn explain_sequence(examiner: &mut Examiner, evidence: Evidence) -> io::Result<Failure> {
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

/// The failure on the simplest case that fails in the same way.
fn describe_smallest(
    examiner: &mut Examiner,
    case: &dyn Case,
    outcome: Outcome,
) -> io::Result<Failure> {
    if outcome.is_slow() {
        return describe(examiner, case, outcome);
    }
    let mut is_alike = |other: &Outcome| match (&other.reply, &outcome.reply) {
        (Reply::Panic(one), Reply::Panic(other)) => one.location == other.location,
        (Reply::Crash(one), Reply::Crash(other)) => one == other,
        _ => other.symptom() == outcome.symptom(),
    };
    let mut shrunk: Option<AnyCase> = None;
    for _ in 0..MOST_SHRINKS {
        let simpler = shrunk.as_deref().unwrap_or(case).simpler();
        match examiner.until(&Vec::from_iter(simpler.iter().map(AsRef::as_ref)), &mut is_alike)? {
            Some((position, other)) if is_alike(&other) => shrunk = Some(simpler[position].clone()),
            _ => break,
        }
    }
    let smallest = shrunk.as_deref().unwrap_or(case);
    match examiner.alone(smallest)? {
        again if is_alike(&again) => describe(examiner, smallest, again),
        _ => describe(examiner, case, outcome),
    }
}

fn describe(examiner: &Examiner, case: &dyn Case, outcome: Outcome) -> io::Result<Failure> {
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
