//! Tries many candidates on a few cases, to find those worth the full checks.

mod variants;

use std::collections::BTreeSet;
use std::io;
use std::time::Duration;

use queens_checks::build::Build;
use queens_checks::judge::{ListedCase, QUICK};
use queens_checks::step::{Sources, Step};
use queens_runner::{Budget, ChildSession, Diagnostic, Program, Question, Reply};

use self::variants::Originals;
use crate::candidate::Candidate;

/// The most source that one screening compiles.
const MOST_BYTES: usize = 250_000;
/// Each finds more errors, since one kind hides the next.
const MOST_COMPILES: usize = 5;
const MOST_CRASHES: usize = 12;
/// Larger boards say little more, and cost much.
const LONGEST_CASE: Duration = Duration::from_secs(1);
/// The turns of a loop end a case long before this does.
const PATIENCE: Duration = Duration::from_secs(1);
/// The cases are small, so a copy that doubles a list on every turn can be ended early.
const MOST_MEMORY_BYTES: u64 = 100 << 20;
/// Each round's candidates, cases, and turns of a loop for each case. The best go on to the next.
const ROUNDS: [(usize, usize, usize); 3] =
    [(usize::MAX, 3, 4_000), (60, 24, 8_000), (10, 200, 30_000)];

pub struct Screen<'a> {
    pub build: &'a Build<'a>,
    pub target: (&'static Step, &'a [u8]),
    pub budget: &'a Budget,
    pub cases: Vec<ListedCase<'a>>,
}

/// What a screening finds among the candidates.
pub enum Screened<'c> {
    /// This one has got every case right, and so needs no build of its own.
    Proved(&'c Candidate),
    /// These do better than the code as it is, the best first. Each comes with the mean share of each
    /// check's cases that it gets right.
    Ranked(Vec<(&'c Candidate, f64)>),
}

impl Screen<'_> {
    pub fn best<'c>(
        &self,
        sources: &Sources,
        candidates: &'c [Candidate],
    ) -> io::Result<Screened<'c>> {
        let originals = Originals::of(sources);
        let (mut room, mut numbered) = (MOST_BYTES, Vec::new());
        for (id, candidate) in (1..).zip(candidates) {
            match originals.within_functions(candidate) {
                Some((within, cost)) if cost <= room => {
                    room -= cost;
                    numbered.push((id, within));
                }
                _ => {}
            }
        }
        let Some(program) = self.compile(&originals, &mut numbered)? else {
            return Ok(Screened::Ranked(Vec::new()));
        };
        // A copy does as the edit would, unless that is to a constant or a lint could refuse it.
        let denies = sources.values().any(|text| text.contains("deny") || text.contains("forbid"));
        let is_exact = |id: usize| !denies && numbered.contains(&(id, candidates[id - 1].clone()));
        let ids = numbered.iter().map(|(id, _)| *id).collect();
        self.rank(&program, candidates, ids, is_exact)
    }

    /// Whether the variant gets every case right, each within the least of the limits.
    fn proves(&self, program: &Program, id: usize) -> io::Result<bool> {
        let ask = |case: &ListedCase| case.question.clone().for_variant(id, usize::MAX);
        let mut session = self.start(program, &Vec::from_iter(self.cases.iter().map(ask)))?;
        for case in &self.cases {
            if !is_right(case, session.next_reply(QUICK)?) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn start<'s>(
        &'s self,
        program: &'s Program,
        questions: &[Question],
    ) -> io::Result<ChildSession<'s>> {
        let asked = (self.target.0.number.into(), questions);
        let mut session = ChildSession::start(self.build.rustc, program, asked, self.budget)?;
        session.lower_memory_to(MOST_MEMORY_BYTES);
        session.allow_only_naps();
        Ok(session)
    }

    /// Leaves out the candidates that an error points into.
    fn compile(
        &self,
        originals: &Originals,
        numbered: &mut Vec<(usize, Candidate)>,
    ) -> io::Result<Option<Program>> {
        for _ in 0..MOST_COMPILES {
            let variants = originals.with(numbered);
            let errors = match self.build.draft(self.target, &variants.sources, self.budget)? {
                Ok(program) => return Ok(Some(program)),
                Err(errors) => errors,
            };
            let culprit = |error: &Diagnostic| {
                let at = error.location.as_ref()?;
                let file = if at.file == "main.rs" { "lib.rs" } else { &at.file };
                let copy = variants
                    .copies
                    .iter()
                    .find(|(name, lines, _)| name == file && lines.contains(&at.line));
                copy.map(|(.., id)| *id)
            };
            let (culprits, before): (BTreeSet<usize>, _) =
                (errors.iter().flat_map(culprit).collect(), numbered.len());
            numbered.retain(|(id, _)| !culprits.contains(id));
            if numbered.len() == before {
                break;
            }
        }
        Ok(None)
    }

    /// Variant 0 is the code as it is, so a candidate's id is one more than its index.
    fn rank<'c>(
        &self,
        program: &Program,
        candidates: &'c [Candidate],
        mut ids: Vec<usize>,
        is_exact: impl Fn(usize) -> bool,
    ) -> io::Result<Screened<'c>> {
        let [.., (_, most_cases, most_fuel)] = ROUNDS;
        let all = self.sample(most_cases);
        let as_it_is = self.run(program, &[0], &all, most_fuel)?.remove(0);
        let those = |is_right: bool| -> Vec<&ListedCase> {
            all.iter()
                .zip(&as_it_is)
                .filter(|(_, right)| **right == is_right)
                .map(|(case, _)| *case)
                .collect()
        };
        let (failed, passed) = (those(false), those(true));
        let quick: Vec<&ListedCase> =
            failed.iter().copied().filter(|it| it.case.limit() <= QUICK).collect();
        let (mut ranked, mut unproved) = (Vec::new(), None);
        for (round, (most, count, fuel)) in ROUNDS.into_iter().enumerate() {
            ids.truncate(most);
            let cases = match round {
                0 if quick.is_empty() => spread(&failed, 1),
                0 => spread(&quick, count),
                1 => [
                    spread(
                        if quick.is_empty() { &failed[..failed.len().min(2)] } else { &quick },
                        count / 2,
                    ),
                    spread(&passed, count / 2),
                ]
                .concat(),
                _ => all.clone(),
            };
            let asked = [&[0], &ids[..]].concat();
            // The last round asks what the code as it is has already answered.
            let mut results = Vec::from_iter((fuel == most_fuel).then(|| as_it_is.clone()));
            results.extend(self.run(program, &asked[results.len()..], &cases, fuel)?);
            let scores = Vec::from_iter(results.iter().map(|right| score(&cases, right)));
            ranked = asked
                .into_iter()
                .zip(scores.iter().copied())
                .filter(|(_, score)| *score > scores[0])
                .collect();
            ranked.sort_by(|one, other| other.1.total_cmp(&one.1).then(one.0.cmp(&other.0)));
            ids = ranked.iter().map(|(id, _)| *id).collect();
            let Some(&(best, score)) = ranked.first() else { break };
            // The first round has too few cases to make a proof likely.
            if round > 0 && score == 1.0 && unproved != Some(best) && is_exact(best) {
                if self.proves(program, best)? {
                    return Ok(Screened::Proved(&candidates[best - 1]));
                }
                unproved = Some(best);
            }
        }
        Ok(Screened::Ranked(
            ranked.iter().map(|&(id, score)| (&candidates[id - 1], score)).collect(),
        ))
    }

    /// Whether each variant gets each case right. One that crashes the program gets no more right.
    fn run(
        &self,
        program: &Program,
        ids: &[usize],
        cases: &[&ListedCase],
        fuel: usize,
    ) -> io::Result<Vec<Vec<bool>>> {
        let mut results: Vec<Vec<bool>> = Vec::new();
        for _ in 0..MOST_CRASHES {
            let rest = &ids[results.len()..];
            if rest.is_empty() {
                break;
            }
            let ask =
                |&id| cases.iter().map(move |case| case.question.clone().for_variant(id, fuel));
            let mut session = self.start(program, &Vec::from_iter(rest.iter().flat_map(ask)))?;
            let mut has_crashed = false;
            while results.len() < ids.len() && !has_crashed {
                let mut right = Vec::new();
                for case in cases {
                    let reply = session.next_reply(PATIENCE)?;
                    has_crashed |= matches!(reply, Reply::Crash(_));
                    right.push(is_right(case, reply));
                }
                results.push(right);
            }
        }
        results.resize(ids.len(), vec![false; cases.len()]);
        Ok(results)
    }

    /// Some of each check's cases, and few of those that are not quick.
    fn sample(&self, most: usize) -> Vec<&ListedCase<'_>> {
        let checks: Vec<&[ListedCase]> =
            self.cases.chunk_by(|one, next| one.check == next.check).collect();
        let some = checks.iter().flat_map(|cases| {
            let (quick, slow): (Vec<_>, Vec<_>) = cases
                .iter()
                .filter(|it| it.case.limit() <= LONGEST_CASE)
                .partition(|it| it.case.limit() <= QUICK);
            [spread(&quick, most / checks.len()), spread(&slow, 2)].concat()
        });
        some.collect()
    }
}

fn is_right(ListedCase { case, .. }: &ListedCase, reply: Reply) -> bool {
    matches!(reply, Reply::Answer(answer) if matches!(case.assess(&answer), Some(Ok(()))))
}

/// Up to `count` items, evenly from the first to the last.
fn spread<T: Copy>(items: &[T], count: usize) -> Vec<T> {
    let count = count.min(items.len());
    (0..count).map(|index| items[index * (items.len() - 1) / (count - 1).max(1)]).collect()
}

fn score(cases: &[&ListedCase], right: &[bool]) -> f64 {
    let checks: BTreeSet<usize> = cases.iter().map(|case| case.check).collect();
    let share = |check: &usize| {
        let own: Vec<bool> = cases
            .iter()
            .zip(right)
            .filter(|(case, _)| case.check == *check)
            .map(|(_, right)| *right)
            .collect();
        own.iter().filter(|right| **right).count() as f64 / own.len() as f64
    };
    checks.iter().map(share).sum::<f64>() / checks.len().max(1) as f64
}
