//! Judges every step of one submission, so that a mistake costs points once.

use std::collections::BTreeMap;
use std::io;

use queens_checks::build::{Build, Part, Sources, Workshop};
use queens_checks::judge::Exam;
use queens_checks::steps::{STEPS, Step};
use queens_checks::verdict::{Judgement, Verdict};

use crate::embedded;
use crate::results::Mark;

/// A submission's sources, by step number.
pub type Steps = BTreeMap<u8, Sources>;

pub struct Marker<'a> {
    workshop: &'a Workshop<'a>,
    exams: Vec<Exam>,
    references: Steps,
}

impl<'a> Marker<'a> {
    pub fn new(workshop: &'a Workshop<'a>, seed: u64) -> Marker<'a> {
        let exams = STEPS.iter().map(|step| Exam::new(step, seed)).collect();
        let references =
            STEPS.iter().map(|step| (step.number, embedded::reference(step))).collect();
        Marker { workshop, exams, references }
    }

    /// An error is the grader's or the machine's, and never the student's.
    pub fn mark(&self, steps: &Steps) -> io::Result<Vec<Mark>> {
        let mut sitting =
            Sitting { marker: self, steps, builds: BTreeMap::new(), marks: Vec::new() };
        for exam in &self.exams {
            let mark = match sitting.unstarted(exam.step) {
                Some(verdict) => Mark {
                    number: exam.step.number,
                    stand_ins: Vec::new(),
                    judgement: exam.unasked(verdict),
                },
                None => sitting.best(exam)?,
            };
            sitting.marks.push(mark);
        }
        Ok(sitting.marks)
    }
}

/// One submission being marked.
struct Sitting<'a> {
    marker: &'a Marker<'a>,
    steps: &'a Steps,
    /// Each build so far, by the started steps that the reference stands in for.
    builds: BTreeMap<Vec<u8>, Build<'a>>,
    marks: Vec<Mark>,
}

impl<'a> Sitting<'a> {
    /// The better of the step on the student's own earlier steps, and on the reference's.
    fn best(&mut self, exam: &Exam) -> io::Result<Mark> {
        let failing: Vec<&Mark> =
            self.marks.iter().filter(|mark| self.is_doubtful(mark, exam.step)).collect();
        let used = exam.step.uses(&|step| self.sources(step, &[]));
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
            let mark = self.attempt(exam, &replaced)?;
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
        }
        Ok(attempts.into_iter().max_by_key(merit).expect("the student's own steps are tried"))
    }

    fn attempt(&mut self, exam: &Exam, replaced: &[u8]) -> io::Result<Mark> {
        if !self.builds.contains_key(replaced) {
            let build = Build::new(self.marker.workshop, &self.parts(replaced))?;
            self.builds.insert(replaced.into(), build);
        }
        let used = exam.step.uses(&|step| self.sources(step, replaced));
        let matters = |step: &&Step| {
            replaced.contains(&step.number) || used.iter().any(|u| u.number == step.number)
        };
        let stand_ins =
            exam.step.earlier().filter(|step| self.is_replaced(step, replaced)).filter(matters);
        Ok(Mark {
            number: exam.step.number,
            stand_ins: stand_ins.map(|step| step.number).collect(),
            judgement: exam.judge(&self.builds[replaced])?,
        })
    }

    /// The started steps, and the earlier ones that they are built on.
    fn parts(&self, replaced: &[u8]) -> Vec<Part<'a>> {
        let started: Vec<&Step> =
            STEPS.iter().copied().filter(|step| !self.is_replaced(step, replaced)).collect();
        let needed =
            STEPS.iter().filter(|part| started.iter().any(|step| step.is_built_from(part)));
        let part = |&step| Part {
            step,
            sources: self.sources(step, replaced),
            is_reference: self.is_replaced(step, replaced),
        };
        needed.map(part).collect()
    }

    fn sources(&self, step: &Step, replaced: &[u8]) -> &'a Sources {
        let steps =
            if self.is_replaced(step, replaced) { &self.marker.references } else { self.steps };
        &steps[&step.number]
    }

    fn is_replaced(&self, step: &Step, replaced: &[u8]) -> bool {
        replaced.contains(&step.number) || self.unstarted(step).is_some()
    }

    /// Whether the mark is of a step that the student wrote, that `step` may use, and that fails.
    fn is_doubtful(&self, mark: &Mark, step: &Step) -> bool {
        let is_written =
            |earlier: &Step| earlier.number == mark.number && self.unstarted(earlier).is_none();
        !mark.judgement.is_perfect() && step.earlier().any(is_written)
    }

    fn unstarted(&self, step: &Step) -> Option<Verdict> {
        self.steps
            .get(&step.number)
            .map_or(Some(Verdict::Missing), |sources| step.unstarted(sources))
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
