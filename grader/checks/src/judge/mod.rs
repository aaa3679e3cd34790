//! Runs a step's checks. The judge owns the list: a question with no answer is a failure.

mod examiner;
mod explain;

use std::io;
use std::time::Duration;

pub use self::examiner::{Examiner, Outcome};
use crate::build::Build;
use crate::run::{Answer, Interview, Question};
use crate::steps::Step;
use crate::verdict::{CheckResult, Exhibit, Got, Judgement, Verdict};

/// The CPU time for a call that any right program answers at once.
pub const QUICK: Duration = Duration::from_millis(500);

/// One call to a step, and what makes its answer right.
pub trait Case: Clone + Send + Sync + 'static {
    fn question(&self) -> Question;

    /// Five times the CPU time that the slowest right style needs, or more.
    fn limit(&self) -> Duration {
        QUICK
    }

    /// What is wrong with the answer, if anything. `None` is an answer that makes no sense.
    fn assess(&self, answer: &Answer) -> Option<Result<(), Wrong>>;

    fn exhibit(&self) -> Exhibit;

    /// Strictly simpler cases, the simplest first, to shrink a failure to.
    fn simpler(&self) -> Vec<Self>;

    /// Names the mistake behind a failure, asking more questions if it needs to. A wrong diagnosis
    /// is worse than none.
    fn diagnose(&self, examiner: &mut Examiner) -> io::Result<Option<Finding<Self>>>;
}

/// A wrong answer.
#[derive(Clone, Debug)]
pub struct Wrong {
    /// The kind of wrongness, which shrinking keeps.
    pub symptom: &'static str,
    pub got: Box<Got>,
}

impl Wrong {
    pub fn new(symptom: &'static str, summary: impl Into<String>) -> Wrong {
        Wrong { symptom, got: Box::new(Got { summary: summary.into(), ..Got::default() }) }
    }

    pub fn drawn(mut self, drawing: crate::drawing::Drawing) -> Wrong {
        self.got.drawing = Some(drawing);
        self
    }
}

/// A diagnosis: an entry of the step's `mistakes.md`, and a case that shows it.
pub struct Finding<C> {
    pub id: &'static str,
    pub detail: String,
    pub witness: C,
}

impl<C: Clone> Finding<C> {
    pub fn new(id: &'static str, witness: &C) -> Finding<C> {
        Finding { id, detail: String::new(), witness: witness.clone() }
    }

    pub fn detailed(self, detail: impl Into<String>) -> Finding<C> {
        Finding { detail: detail.into(), ..self }
    }
}

/// Cases that earn their points together. They run in order, so the cheapest should come first.
pub struct Check<C> {
    result: CheckResult,
    cases: Vec<C>,
    is_about_repeats: bool,
}

impl<C> Check<C> {
    pub fn new(title: impl Into<String>, weight: u32, cases: impl IntoIterator<Item = C>) -> Self {
        let result = CheckResult { title: title.into(), weight, passed: false, needs: None };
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

/// A step's checks, drawn from a seed.
pub struct Exam {
    pub step: &'static Step,
    checks: Box<dyn Checks>,
}

impl Exam {
    pub fn new(step: &'static Step, seed: u64) -> Exam {
        Exam { step, checks: (step.checks)(&mut fastrand::Rng::with_seed(seed)) }
    }

    pub fn judge(&self, build: &Build) -> io::Result<Judgement> {
        match build.interview(self.step)? {
            Ok(interview) => self.checks.run(interview),
            Err(verdict) => Ok(self.unasked(verdict)),
        }
    }

    /// The judgement of a step that no question was put to.
    pub fn unasked(&self, verdict: Verdict) -> Judgement {
        Judgement { checks: self.checks.results(), verdict, has_hung: false }
    }
}

/// A list of checks, whatever their kind of case.
pub trait Checks: Send + Sync {
    fn results(&self) -> Vec<CheckResult>;
    fn run(&self, interview: Interview) -> io::Result<Judgement>;
}

/// A failed case, with the cases before it in its process if it fails only after them.
struct Evidence<'a, C> {
    case: &'a C,
    outcome: Outcome,
    after: Vec<&'a C>,
}

impl<C: Case> Checks for Vec<Check<C>> {
    fn results(&self) -> Vec<CheckResult> {
        self.iter().map(|check| check.result.clone()).collect()
    }

    fn run(&self, interview: Interview) -> io::Result<Judgement> {
        let mut examiner = Examiner::new(interview);
        let mut evidence: Vec<Option<Evidence<C>>> = self.iter().map(|_| None).collect();
        let numbered = self.iter().enumerate();
        let mut queue: Vec<(usize, &C)> = numbered
            .flat_map(|(index, check)| check.cases.iter().map(move |c| (index, c)))
            .collect();

        // One process serves until something fails. That case then goes first in a new process.
        let mut suspect: Option<(usize, Evidence<C>)> = None;
        while !queue.is_empty() {
            let cases: Vec<&C> = queue.iter().map(|&(_, case)| case).collect();
            let failed = examiner.first_failure(&cases)?;
            if let Some((check, found)) = suspect.take()
                && failed.as_ref().is_none_or(|(position, _)| *position > 0)
            {
                let payer = self.iter().position(|check| check.is_about_repeats).unwrap_or(check);
                evidence[payer].get_or_insert(found);
            }
            let Some((position, outcome)) = failed else { break };
            let (check, case) = queue[position];
            queue.drain(..position);
            if position == 0 || outcome.is_slow() || outcome.todo().is_some() {
                evidence[check] = Some(Evidence { case, outcome, after: Vec::new() });
                queue.retain(|&(other, _)| other != check);
            } else {
                suspect =
                    Some((check, Evidence { case, outcome, after: cases[..position].to_vec() }));
            }
        }

        let mut checks = self.results();
        checks.iter_mut().zip(&evidence).for_each(|(check, found)| check.passed = found.is_none());
        let first =
            evidence.into_iter().zip(&checks).find_map(|(found, check)| Some((found?, check)));
        let verdict = match first {
            Some((found, check)) => explain::explain(&mut examiner, found, &check.title)?,
            None => Verdict::Passed,
        };
        Ok(Judgement { checks, verdict, has_hung: examiner.has_hung() })
    }
}
