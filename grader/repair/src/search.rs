//! The search for the smallest repair.

use std::io;

use queens_checks::build::Build;
use queens_checks::judge::Exam;
use queens_checks::step::{Sources, Step};
use queens_checks::verdict::{Judgement, Repair, Verdict};
use queens_runner::{Budget, Diagnostic};

use crate::candidate::{self, Candidate};
use crate::edits::{self, LIKELY};
use crate::screen::{Screen, Screened};
use crate::{compile_fixes, replay};

const MOST_EDITS: usize = 2;
/// A repair that leaves less than this of the step right shows no near miss.
const LEAST_SHARE: f64 = 0.5;
/// How many candidates get the full checks: of those that were screened, and for a compile error.
const MOST_PROOFS: usize = 2;
const MOST_COMPILE_TRIES: usize = 8;
/// How many ways to mend a compile error a second edit is sought for.
const MOST_COMPILE_FIXES: usize = 2;
/// On a larger board, a replay is too long to record.
const LARGEST_REPLAY: usize = 6;

/// Adds what can be found of the wrong line to a judgement: its repairs, or else a bad move.
/// Gives the sources of a repair that mends all.
pub fn locate(
    build: &Build,
    target: (&'static Step, &[u8]),
    exam: &Exam,
    budget: &Budget,
    judgement: &mut Judgement,
) -> io::Result<Option<Sources>> {
    let is_own_fault = matches!(
        judgement.verdict,
        Verdict::Failed(_) | Verdict::Refused(_) | Verdict::Unwritten { todo: Some(_) }
    );
    if !is_own_fault || judgement.is_table() {
        return Ok(None);
    }
    let search = Search { exam, screen: Screen { build, target, budget, cases: exam.cases() } };
    let sources = build.work.sources(target.0, target.1);
    let attempts = search.best(sources, judgement)?;
    let mended = attempts.iter().find(|it| it.is_perfect()).map(|it| it.sources.clone());
    let repair = |attempt: Attempt| {
        let edits = candidate::describe(target.0, sources, &attempt.edits);
        let mut after = attempt.outcome.ok()?;
        // Its lines are not those of the student's file.
        let has_moved =
            |file: &String| attempt.sources[file].lines().count() != sources[file].lines().count();
        for cause in [&mut after.verdict].into_iter().chain(&mut after.other_causes) {
            match cause {
                Verdict::Failed(failure) if sources.keys().any(has_moved) => {
                    failure.location = None
                }
                Verdict::Unwritten { .. } if sources.keys().any(has_moved) => {
                    *cause = judgement.verdict.clone()
                }
                _ => {}
            }
        }
        Some(Repair { edits, after })
    };
    judgement.repairs = attempts.into_iter().flat_map(repair).collect();
    if let Verdict::Failed(failure) = &mut judgement.verdict
        && judgement.repairs.is_empty()
        && failure.location.is_none()
        && let Some(given) = failure.exhibit.position().filter(|it| it.size() <= LARGEST_REPLAY)
    {
        let bad_move = replay::of(build, target, given)?.and_then(replay::first_bad_move);
        failure.bad_move =
            bad_move.filter(|(at, _)| at.file.starts_with(&target.0.source_folder()));
    }
    Ok(mended)
}

/// The step after some edits.
struct Attempt {
    edits: Vec<Candidate>,
    sources: Sources,
    outcome: Result<Judgement, Vec<Diagnostic>>,
}

impl Attempt {
    /// Nothing for a table of answers, and less for code that does not compile.
    fn share(&self) -> f64 {
        self.outcome.as_ref().map_or(-1.0, |it| if it.is_table() { 0.0 } else { it.share() })
    }

    fn is_perfect(&self) -> bool {
        self.outcome.as_ref().is_ok_and(Judgement::is_perfect)
    }

    /// Whether it earns more than `before`, and spoils no check.
    fn improves_on(&self, before: &Attempt) -> bool {
        let checks = |attempt: &Attempt| {
            attempt.outcome.as_ref().map(|it| it.checks.clone()).unwrap_or_default()
        };
        let keeps_all =
            checks(before).iter().zip(checks(self)).all(|(old, new)| new.passed || !old.passed);
        self.share() > before.share() && keeps_all
    }
}

struct Search<'a> {
    exam: &'a Exam,
    screen: Screen<'a>,
}

impl Search<'_> {
    /// The best attempt with one edit, and with two if that is better.
    fn best(&self, sources: &Sources, judgement: &Judgement) -> io::Result<Vec<Attempt>> {
        let start = match judgement.verdict {
            Verdict::Refused(_) => self.attempt(Vec::new(), sources.clone())?,
            _ => Attempt {
                edits: Vec::new(),
                sources: sources.clone(),
                outcome: Ok(judgement.clone()),
            },
        };
        let mut best: Vec<Attempt> = Vec::new();
        let mut frontier = self.next(&start)?;
        for count in 1..=MOST_EDITS {
            frontier.sort_by(|one, other| other.share().total_cmp(&one.share()));
            let mut further = Vec::new();
            let is_done = |attempts: &[Attempt]| attempts.iter().any(Attempt::is_perfect);
            let firsts = if start.outcome.is_ok() { 1 } else { MOST_COMPILE_FIXES };
            for attempt in frontier.iter().take(firsts).filter(|_| count < MOST_EDITS) {
                if !is_done(&frontier) && !is_done(&further) {
                    further.extend(self.next(attempt)?);
                }
            }
            let is_gain = |it: &Attempt| {
                it.share() >= LEAST_SHARE && it.improves_on(best.last().unwrap_or(&start))
            };
            best.extend(std::mem::replace(&mut frontier, further).into_iter().find(is_gain));
        }
        Ok(best)
    }

    /// The promising attempts with one more edit. It stops at one that mends all.
    fn next(&self, from: &Attempt) -> io::Result<Vec<Attempt>> {
        let step = self.screen.target.0;
        let mut attempts: Vec<Attempt> = Vec::new();
        let mut mends_all = |candidates: Vec<Candidate>| -> io::Result<bool> {
            for candidate in candidates.into_iter().take_while(|_| !self.screen.budget.is_spent()) {
                let sources = candidate.apply(&from.sources);
                attempts.push(self.attempt([&from.edits[..], &[candidate]].concat(), sources)?);
                if attempts.last().is_some_and(Attempt::is_perfect) {
                    return Ok(true);
                }
            }
            Ok(false)
        };
        if let Err(errors) = &from.outcome {
            let fixes = compile_fixes::propose(step, &from.sources, errors);
            mends_all(fixes.into_iter().take(MOST_COMPILE_TRIES).collect())?;
            let first = |errors: &[Diagnostic]| errors.first().map(|error| error.message.clone());
            attempts.retain(|it| {
                it.outcome
                    .as_ref()
                    .err()
                    .is_none_or(|left| left.len() < errors.len() || first(left) != first(errors))
            });
            attempts.sort_by_key(|it| it.outcome.as_ref().err().map(Vec::len));
            return Ok(attempts);
        }
        let (likely, rare): (Vec<_>, Vec<_>) = edits::propose(step.purpose, &from.sources)
            .into_iter()
            .partition(|it| it.rank <= LIKELY + 1);
        let first = |ranked: &[(&Candidate, f64)]| {
            ranked.iter().take(MOST_PROOFS).map(|&(candidate, _)| candidate.clone()).collect()
        };
        let mut partial = Vec::new();
        for tier in [&likely, &rare] {
            let ranked = match self.screen.best(&from.sources, tier)? {
                Screened::Ranked(ranked) => ranked,
                Screened::Proved(candidate) => {
                    let edits = [&from.edits[..], std::slice::from_ref(candidate)].concat();
                    let (sources, outcome) =
                        (candidate.apply(&from.sources), Ok(self.exam.passed()));
                    return Ok(vec![Attempt { edits, sources, outcome }]);
                }
            };
            let (whole, rest) = ranked.split_at(ranked.partition_point(|&(_, score)| score == 1.0));
            if mends_all(first(whole))? {
                return Ok(attempts);
            }
            partial.extend_from_slice(rest);
        }
        partial.sort_by(|one, other| other.1.total_cmp(&one.1));
        mends_all(first(&partial))?;
        attempts.retain(|attempt| attempt.share() >= from.share());
        Ok(attempts)
    }

    fn attempt(&self, edits: Vec<Candidate>, sources: Sources) -> io::Result<Attempt> {
        let Screen { build, target, budget, .. } = self.screen;
        let outcome = match build.variant(target, &sources, budget)? {
            Ok(runner) => Ok(runner.judge(self.exam)?),
            Err(errors) => Err(errors),
        };
        Ok(Attempt { edits, sources, outcome })
    }
}
