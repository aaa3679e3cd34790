//! A step's checks, and the order in which their cases are asked.

use std::io;

use queens_runner::Question;

use super::case::Case;
use super::check::Check;
use super::examiner::{Examiner, Subject};
use super::explain::{Diagnosis, Evidence, explain};
use crate::scheme::OwnCheck;
use crate::verdict::{CheckResult, Judgement, Verdict};

/// After this many of a check's sizes have used up a limit, the rest are not asked.
const MOST_HANGS: usize = 2;

pub struct Exam {
    checks: Vec<Check>,
    diagnosis: Diagnosis,
}

/// A case, with its question worked out once.
pub struct ListedCase<'a> {
    /// The index of its check.
    pub check: usize,
    pub question: Question,
    pub case: &'a dyn Case,
}

/// What went wrong in one check.
struct Failures<'a> {
    first: Option<Evidence<'a>>,
    /// How many cases failed, or were not asked for that.
    count: usize,
    hangs: usize,
}

impl Exam {
    pub fn new(checks: Vec<Check>, diagnosis: Diagnosis) -> Exam {
        Exam { checks, diagnosis }
    }

    pub fn judge(&self, subject: &dyn Subject) -> io::Result<Judgement> {
        let mut examiner = Examiner::new(subject);
        let failures = self.ask(&mut examiner)?;
        let right = |index: usize| match (&self.checks[index], &failures[index]) {
            (check, failed) if check.is_by_size => check.cases.len() - failed.count,
            (check, failed) => check.cases.len() * usize::from(failed.count == 0),
        };
        let earns = (0..self.checks.len()).any(|index| {
            let check = &self.checks[index];
            !check.is_own && check.beside.is_none() && right(index) > 0
        });
        let result = |(index, check): (usize, &Check)| {
            let (own, all) = (right(index), check.cases.len());
            let passed = own == all
                && (earns || !check.is_own)
                && check.beside.is_none_or(|other| right(other) > 0);
            let sizes = (own < all && 2 * own >= all).then_some((own as u32, all as u32));
            CheckResult { passed, sizes, ..check.result.clone() }
        };
        let checks: Vec<CheckResult> = self.checks.iter().enumerate().map(result).collect();
        let evidence = failures.into_iter().map(|failed| failed.first).collect();
        let mut causes = self.explain(&mut examiner, &checks, evidence)?.into_iter();
        let first = Judgement::unasked(checks, causes.next().unwrap_or(Verdict::Passed));
        subject.has_hung().update(|has_hung| has_hung || examiner.has_hung());
        Ok(Judgement { has_hung: examiner.has_hung(), other_causes: causes.collect(), ..first })
    }

    /// Adds a check of the instructor's, or says why it cannot be one.
    pub fn add(&mut self, OwnCheck { title, weight, board, .. }: &OwnCheck) -> Result<(), String> {
        let cases = self.checks[0].cases[0].on_board(board)?;
        self.checks
            .push(Check { is_own: true, ..Check::of(CheckResult::new(title, *weight), cases) });
        Ok(())
    }

    /// The judgement of a step that no question was put to.
    pub fn unasked(&self, verdict: Verdict) -> Judgement {
        Judgement::unasked(self.checks.iter().map(|check| check.result.clone()).collect(), verdict)
    }

    /// The judgement of a step that gets every case right.
    pub fn passed(&self) -> Judgement {
        let mut judgement = self.unasked(Verdict::Passed);
        judgement.checks.iter_mut().for_each(|check| check.passed = true);
        judgement
    }

    /// Whether the subject gets every case right. It is asked no more after its first failure, and a
    /// hang here shortens no later limit.
    pub fn is_passed_by(&self, subject: &dyn Subject) -> io::Result<bool> {
        let cases = Vec::from_iter(self.queue().into_iter().map(|(_, case)| case));
        Ok(Examiner::new(subject).first_failure(&cases)?.is_none())
    }

    /// Whether there are seeded checks, and none passed.
    pub fn fails_all_seeded(&self, judgement: &Judgement) -> bool {
        let seeded = self.checks.iter().zip(&judgement.checks).filter(|(check, _)| check.is_seeded);
        seeded.map(|(_, result)| result.passed).max() == Some(false)
    }

    /// Every case, in order.
    pub fn cases(&self) -> Vec<ListedCase<'_>> {
        let cases = self.queue().into_iter().map(|(check, case)| ListedCase {
            check,
            question: case.question(),
            case,
        });
        cases.collect()
    }

    fn queue(&self) -> Vec<(usize, &dyn Case)> {
        let numbered = self.checks.iter().enumerate();
        numbered
            .flat_map(|(index, check)| check.cases.iter().map(move |it| (index, &**it)))
            .collect()
    }

    /// One process serves until something fails. That case then goes first in a new process.
    fn ask(&self, examiner: &mut Examiner) -> io::Result<Vec<Failures<'_>>> {
        let none = |_| Failures { first: None, count: 0, hangs: 0 };
        let mut failures: Vec<Failures> = self.checks.iter().map(none).collect();
        let mut queue = self.queue();
        let mut suspect: Option<(usize, Evidence)> = None;
        while !queue.is_empty() {
            let cases: Vec<&dyn Case> = queue.iter().map(|&(_, case)| case).collect();
            let failed = examiner.first_failure(&cases)?;
            if let Some((check, found)) = suspect.take()
                && failed.as_ref().is_none_or(|(position, _)| *position > 0)
            {
                let payer = self.checks.iter().position(|it| it.is_about_repeats).unwrap_or(check);
                failures[payer].first.get_or_insert(found);
                failures[payer].count += 1;
            }
            let Some((position, outcome)) = failed else { break };
            let (check, case) = queue[position];
            queue.drain(..position);
            if position > 0 && !outcome.is_slow() && outcome.todo().is_none() {
                suspect =
                    Some((check, Evidence { case, outcome, after: cases[..position].to_vec() }));
                continue;
            }
            let (failed, before) = (&mut failures[check], queue.len());
            failed.hangs += usize::from(outcome.is_slow());
            failed.first.get_or_insert(Evidence { case, outcome, after: Vec::new() });
            queue.remove(0);
            if !self.checks[check].is_by_size || failed.hangs >= MOST_HANGS {
                queue.retain(|&(other, _)| other != check);
            }
            failed.count += before - queue.len();
        }
        Ok(failures)
    }

    /// A verdict for each distinct cause, with the checks that fail of it.
    fn explain(
        &self,
        examiner: &mut Examiner,
        results: &[CheckResult],
        mut evidence: Vec<Option<Evidence>>,
    ) -> io::Result<Vec<Verdict>> {
        let is_wrong =
            |index: &usize| evidence[*index].as_ref().is_some_and(|it| it.outcome.todo().is_none());
        let panics = |index: usize| {
            evidence[index].as_ref().is_some_and(|it| {
                it.outcome.symptom() == Some("panic") && it.outcome.todo().is_none()
            })
        };
        // The failed check that this one's failure may well come of.
        let below = |index: usize| match (&self.checks[index], &evidence[index]) {
            (check, None) => check.beside,
            (Check { rests_on: Some(others), .. }, _) => others.iter().copied().find(is_wrong),
            // A panic is seldom the echo of a wrong answer.
            _ if panics(index) => (0..index).find(|&other| panics(other)),
            _ => (0..index).find(|&other| !results[other].passed),
        };
        let root = |index| std::iter::successors(Some(index), |&it| below(it)).last();
        let failed = (0..results.len()).filter(|&index| !results[index].passed);
        let roots: Vec<(usize, usize)> = failed.flat_map(|it| Some((root(it)?, it))).collect();

        let mut causes: Vec<Verdict> = Vec::new();
        for &(index, _) in &roots {
            let Some(found) = evidence[index].take() else { continue };
            // A diagnosis counts on the checks below this one having passed.
            let is_apart = self.checks[index].rests_on.is_some() || causes.is_empty();
            let diagnosis = is_apart.then_some(&self.diagnosis);
            let cause = explain(examiner, diagnosis, found, &results[index].title)?;
            let known = causes.iter().position(|other| other.is_like(&cause));
            causes.extend(known.is_none().then_some(cause));
            let last = causes.len() - 1;
            if let Verdict::Failed(failure) = &mut causes[known.unwrap_or(last)] {
                let resting = roots.iter().filter(|(root, _)| *root == index);
                failure.failed_checks.extend(resting.map(|(_, check)| check));
            }
        }
        Ok(causes)
    }
}
