//! A step's checks, and the order in which their cases are asked.

use std::io;

use super::case::Case;
use super::examiner::{Examiner, Subject};
use super::explain::{Diagnosis, Evidence, explain};
use crate::verdict::{CheckResult, Judgement, Verdict};

/// Cases that earn their points together. They run in order, so the cheapest should come first.
pub struct Check<C> {
    result: CheckResult,
    cases: Vec<C>,
    is_about_repeats: bool,
}

impl<C> Check<C> {
    pub fn new(title: impl Into<String>, weight: u32, cases: impl IntoIterator<Item = C>) -> Self {
        let result = CheckResult::new(title, weight);
        Check { result, cases: cases.into_iter().collect(), is_about_repeats: false }
    }

    /// Makes this the one check that pays for state kept between calls, wherever that shows.
    pub fn about_repeats(self) -> Self {
        Check { is_about_repeats: true, ..self }
    }

    /// Makes this check a bonus wherever `step` is one.
    pub fn needing(mut self, step: u8) -> Self {
        self.result.needs = Some(step);
        self
    }
}

/// A step's checks, whatever their kind of case.
pub struct Exam {
    results: Vec<CheckResult>,
    run: Box<Run>,
}

type Run = dyn Fn(&dyn Subject) -> io::Result<Judgement> + Send + Sync;

impl Exam {
    pub fn new<C: Case>(checks: Vec<Check<C>>, diagnosis: Diagnosis<C>) -> Exam {
        Exam {
            results: checks.iter().map(|check| check.result.clone()).collect(),
            run: Box::new(move |subject| run(&checks, &diagnosis, subject)),
        }
    }

    pub fn judge(&self, subject: &dyn Subject) -> io::Result<Judgement> {
        (self.run)(subject)
    }

    /// The judgement of a step that no question was put to.
    pub fn unasked(&self, verdict: Verdict) -> Judgement {
        Judgement::unasked(self.results.clone(), verdict)
    }
}

fn run<C: Case>(
    all: &[Check<C>],
    diagnosis: &Diagnosis<C>,
    subject: &dyn Subject,
) -> io::Result<Judgement> {
    let mut examiner = Examiner::new(subject);
    let mut evidence: Vec<Option<Evidence<C>>> = all.iter().map(|_| None).collect();
    let numbered = all.iter().enumerate();
    let mut queue: Vec<(usize, &C)> =
        numbered.flat_map(|(index, check)| check.cases.iter().map(move |c| (index, c))).collect();

    // One process serves until something fails. That case then goes first in a new process.
    let mut suspect: Option<(usize, Evidence<C>)> = None;
    while !queue.is_empty() {
        let cases: Vec<&C> = queue.iter().map(|&(_, case)| case).collect();
        let failed = examiner.first_failure(&cases)?;
        if let Some((check, found)) = suspect.take()
            && failed.as_ref().is_none_or(|(position, _)| *position > 0)
        {
            let payer = all.iter().position(|check| check.is_about_repeats).unwrap_or(check);
            evidence[payer].get_or_insert(found);
        }
        let Some((position, outcome)) = failed else { break };
        let (check, case) = queue[position];
        queue.drain(..position);
        if position == 0 || outcome.is_slow() || outcome.todo().is_some() {
            evidence[check] = Some(Evidence { case, outcome, after: Vec::new() });
            queue.retain(|&(other, _)| other != check);
        } else {
            suspect = Some((check, Evidence { case, outcome, after: cases[..position].to_vec() }));
        }
    }

    let mut checks: Vec<_> = all.iter().map(|check| check.result.clone()).collect();
    checks.iter_mut().zip(&evidence).for_each(|(check, found)| check.passed = found.is_none());
    let first = evidence.into_iter().zip(&checks).find_map(|(found, check)| Some((found?, check)));
    let verdict = match first {
        Some((found, check)) => explain(&mut examiner, diagnosis, found, &check.title)?,
        None => Verdict::Passed,
    };
    Ok(Judgement { checks, verdict, has_hung: examiner.has_hung() })
}
