//! Judges every step of one submission, so that a mistake costs points once.

use std::io;

use queens_checks::build::{Build, Work};
use queens_checks::judge::Exam;
use queens_checks::step::{Step, StepSources};
use queens_checks::steps::STEPS;
use queens_checks::verdict::{Judgement, Verdict};
use queens_runner::{Budget, Rustc};

use crate::embedded;
use crate::results::Mark;

pub struct Marker<'a> {
    rustc: &'a Rustc,
    exams: Vec<Exam>,
    references: StepSources,
}

impl<'a> Marker<'a> {
    pub fn new(rustc: &'a Rustc, seed: u64) -> Marker<'a> {
        let exams = STEPS.iter().map(|step| step.exam(seed)).collect();
        Marker { rustc, exams, references: embedded::references() }
    }

    /// An error is the grader's or the machine's, and never the student's.
    pub fn mark(&self, steps: &StepSources) -> io::Result<Vec<Mark>> {
        let unstarted = |step: &Step| {
            steps.get(&step.number).map_or(Some(Verdict::Missing), |own| step.unstarted(own))
        };
        let begun: Vec<&Step> =
            STEPS.iter().copied().filter(|it| unstarted(it).is_none()).collect();
        let own = begun.iter().map(|step| (step.number, steps[&step.number].clone())).collect();
        let work = Work { own: &own, references: Some(&self.references) };
        let budget = Budget::new(self.rustc.context.limits);
        let build = Build::new(self.rustc, &budget, work, &begun);
        let mut grader = SubmissionGrader { build, budget: &budget, own: &own, marks: Vec::new() };
        for (step, exam) in STEPS.iter().zip(&self.exams) {
            let mark = match unstarted(step) {
                Some(verdict) => Mark {
                    number: step.number,
                    stand_ins: Vec::new(),
                    judgement: exam.unasked(verdict),
                },
                None => grader.best(step, exam)?,
            };
            grader.marks.push(mark);
        }
        Ok(grader.marks)
    }
}

struct SubmissionGrader<'a> {
    build: Build<'a>,
    budget: &'a Budget,
    /// The steps that the student has begun.
    own: &'a StepSources,
    marks: Vec<Mark>,
}

impl SubmissionGrader<'_> {
    /// The better of the step on the student's own earlier steps, and on the reference's.
    fn best(&self, step: &'static Step, exam: &Exam) -> io::Result<Mark> {
        self.budget.begin_share();
        let failing: Vec<&Mark> =
            self.marks.iter().filter(|mark| self.is_doubtful(mark, step)).collect();
        let used = self.uses(step, &[]);
        let matters = |mark: &&Mark| {
            !is_compiled(&mark.judgement) || used.iter().any(|step| step.number == mark.number)
        };
        let mut choices = vec![Vec::new()];
        let all: Vec<u8> = failing.iter().map(|mark| mark.number).collect();
        if failing.iter().any(matters) {
            // The reference goes first: it is the likelier to pass, and it never hangs.
            choices.insert(0, all.clone());
        }

        let mut attempts: Vec<Mark> = Vec::new();
        while let Some(replaced) = choices.get(attempts.len()).cloned() {
            let mark = self.attempt(step, exam, &replaced)?;
            let more: Vec<Vec<u8>> = match mark.judgement.verdict {
                Verdict::Passed => return Ok(mark),
                _ if replaced.is_empty() => Vec::new(),
                // A step that passed leans on something in the one that was replaced.
                Verdict::Blocked { by } => vec![sorted(replaced.iter().copied().chain([by]))],
                // This step leans on a helper of its author's, in one of the steps replaced.
                Verdict::Refused(_) if replaced == all => all
                    .iter()
                    .map(|kept| sorted(all.iter().copied().filter(|step| step != kept)))
                    .collect(),
                _ => Vec::new(),
            };
            for choice in more {
                if !choices.contains(&choice) {
                    choices.push(choice);
                }
            }
            attempts.push(mark);
            if self.budget.is_spent() {
                break;
            }
        }
        Ok(attempts.into_iter().max_by_key(merit).expect("there is a first attempt"))
    }

    /// `replaced` are the begun steps that the reference stands in for.
    fn attempt(&self, step: &'static Step, exam: &Exam, replaced: &[u8]) -> io::Result<Mark> {
        let (mut stand_ins, used) = (self.stand_ins(step, replaced), self.uses(step, replaced));
        let judgement = self.build.judge(step, &stand_ins, exam)?;
        stand_ins.retain(|number| {
            replaced.contains(number) || used.iter().any(|step| step.number == *number)
        });
        Ok(Mark { number: step.number, stand_ins, judgement })
    }

    fn stand_ins(&self, step: &Step, replaced: &[u8]) -> Vec<u8> {
        let numbers = step.earlier().map(|earlier| earlier.number);
        numbers.filter(|it| replaced.contains(it) || !self.own.contains_key(it)).collect()
    }

    fn uses(&self, step: &Step, replaced: &[u8]) -> Vec<&'static Step> {
        let stand_ins = self.stand_ins(step, replaced);
        step.uses(&|part| self.build.sources(part, &stand_ins))
    }

    /// Whether the mark is of a step that the student wrote, that `step` may use, and that fails.
    fn is_doubtful(&self, mark: &Mark, step: &Step) -> bool {
        !mark.judgement.is_perfect()
            && self.own.contains_key(&mark.number)
            && step.earlier().any(|earlier| earlier.number == mark.number)
    }
}

fn is_compiled(judgement: &Judgement) -> bool {
    !matches!(judgement.verdict, Verdict::Refused(_) | Verdict::Blocked { .. })
}

/// More points first. Among equals, the attempt that says most about this step's own mistake.
fn merit(mark: &Mark) -> impl Ord + use<> {
    let is_blocked = matches!(mark.judgement.verdict, Verdict::Blocked { .. });
    let is_compiled = is_compiled(&mark.judgement);
    // A compile error reads best against the student's own earlier steps.
    let stand_ins = mark.stand_ins.len() as isize;
    (
        mark.judgement.weight_passed(),
        is_compiled,
        !is_blocked,
        if is_compiled { stand_ins } else { -stand_ins },
    )
}

fn sorted(steps: impl Iterator<Item = u8>) -> Vec<u8> {
    let mut steps: Vec<u8> = steps.collect();
    steps.sort_unstable();
    steps.dedup();
    steps
}
