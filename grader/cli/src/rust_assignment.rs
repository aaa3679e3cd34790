//! The course in Rust. Every step of a submission is judged, so that a mistake costs points once.

use std::io;

use queens_checks::build::{Build, Work};
use queens_checks::judge::Exam;
use queens_checks::scheme::Scheme;
use queens_checks::step::{Step, StepSources};
use queens_checks::steps::{self, STEPS};
use queens_checks::verdict::{Judgement, Verdict};
use queens_runner::{Budget, BuildContext, Rustc, Toolchain};

use crate::assignment::{Assignment, Grader};
use crate::cache::Cache;
use crate::embedded;
use crate::race::Race;
use crate::results::{Mark, Marked, Status};
use crate::submission::Submission;

pub struct RustAssignment;

impl Assignment for RustAssignment {
    fn scheme(&self) -> Scheme {
        Scheme::new(STEPS)
    }

    fn has_seed(&self) -> bool {
        true
    }

    fn toolchain(&self) -> io::Result<String> {
        Toolchain::find()?.version()
    }

    fn grader(&self, context: BuildContext, seed: u64) -> io::Result<Box<dyn Grader>> {
        let rustc = Rustc::new(context, Toolchain::find()?);
        let exams = STEPS.iter().map(|step| step.exam(seed)).collect();
        Ok(Box::new(RustGrader { rustc, seed, exams, references: embedded::references() }))
    }
}

struct RustGrader {
    rustc: Rustc,
    seed: u64,
    exams: Vec<Exam>,
    references: StepSources,
}

impl Grader for RustGrader {
    fn mark(&self, submission: &Submission, cache: &Cache) -> Result<(Marked, bool), Status> {
        let Submission { steps, c_files, .. } = submission;
        if !submission.has_rust() {
            return Err(Status::Unreadable(match c_files.is_empty() {
                true => "it holds no step of this course".into(),
                false => "it holds only C files, which are graded with --assignment c".into(),
            }));
        }
        Ok(cache.recall_or(steps, || self.judge(steps))?)
    }

    fn race<'a>(&'a self, cache: &'a Cache) -> Option<Race<'a>> {
        Some(Race::new(&self.rustc, cache, self.seed))
    }
}

impl RustGrader {
    fn judge(&self, own: &StepSources) -> io::Result<Marked> {
        let work = Work { own, references: Some(&self.references) };
        let budget = Budget::new(self.rustc.context.limits);
        let build = Build::new(&self.rustc, &budget, work, &Vec::from_iter(steps::begun(own)));
        let mut grader = SubmissionGrader { build, budget: &budget, work, marks: Vec::new() };
        for (step, exam) in STEPS.iter().zip(&self.exams) {
            let sources = own.get(&step.number);
            let mark = match sources.map_or(Some(Verdict::Missing), |it| step.unstarted(it)) {
                Some(verdict) => Mark::without_stand_ins(step.number, exam.unasked(verdict)),
                None => grader.best(step, exam)?,
            };
            grader.marks.push(mark);
        }
        Ok(Marked { marks: grader.marks, notes: Vec::new() })
    }
}

struct SubmissionGrader<'a> {
    build: Build<'a>,
    budget: &'a Budget,
    work: Work<'a>,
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
        let (mut stand_ins, used) =
            (self.work.stand_ins(step, replaced), self.uses(step, replaced));
        let judgement = self.build.judge(step, &stand_ins, exam)?;
        stand_ins.retain(|number| {
            replaced.contains(number) || used.iter().any(|step| step.number == *number)
        });
        Ok(Mark { number: step.number, stand_ins, judgement })
    }

    fn uses(&self, step: &Step, replaced: &[u8]) -> Vec<&'static Step> {
        let stand_ins = self.work.stand_ins(step, replaced);
        step.uses(&|part| self.work.sources(part, &stand_ins))
    }

    /// Whether the mark is of a step that the student wrote, that `step` may use, and that fails.
    fn is_doubtful(&self, mark: &Mark, step: &Step) -> bool {
        !mark.judgement.is_perfect()
            && mark.judgement.is_begun()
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
