//! Judges each step on working earlier steps, so that a mistake costs points once.

use std::io;

use queens_checks::build::{Build, Work};
use queens_checks::judge::Exam;
use queens_checks::step::{Step, StepSources};
use queens_checks::steps;
use queens_checks::verdict::{Judgement, Verdict};
use queens_repair::{overlay, search};
use queens_runner::{Budget, Rustc};

use crate::results::{Judged, JudgedStep};

pub struct SubmissionGrader<'a> {
    build: Build<'a>,
    budget: &'a Budget,
    /// Apart, so that seeking a repair takes no time from a later step.
    repair_budget: &'a Budget,
    /// The failing steps that a repair makes right.
    mended: StepSources,
    pub judged: Judged,
}

/// A step, judged with the reference in place of some that the student began.
struct Attempt {
    replaced: Vec<u8>,
    judgement: Judgement,
}

impl<'a> SubmissionGrader<'a> {
    pub fn new(
        rustc: &'a Rustc,
        work: Work<'a>,
        begun: &[&'static Step],
        [budget, repair_budget]: &'a [Budget; 2],
    ) -> Self {
        let build = Build::new(rustc, budget, work, begun);
        SubmissionGrader {
            build,
            budget,
            repair_budget,
            mended: StepSources::new(),
            judged: Judged::default(),
        }
    }

    pub fn grade(&mut self, step: &'static Step, exam: &Exam) -> io::Result<()> {
        let work = self.build.work;
        if let Some(verdict) =
            work.own.get(&step.number).map_or(Some(Verdict::Missing), |own| step.unstarted(own))
        {
            self.judged
                .steps
                .push(JudgedStep::without_stand_ins(step.number, exam.unasked(verdict)));
            return Ok(());
        }
        self.budget.begin_share();
        self.repair_budget.begin_share();
        let needs_reference = self.needs_reference(step);
        let mut attempts = match needs_reference && self.passes_on_failing_steps(step, exam)? {
            true => vec![Attempt { replaced: Vec::new(), judgement: exam.passed() }],
            false => self.attempts(&self.build, step, exam, needs_reference)?,
        };
        let needs_helpers = self.leans_on(&attempts).is_some();
        let overlays = if needs_helpers { self.overlays(step)? } else { StepSources::new() };
        let with_helpers = Build::new(
            self.build.rustc,
            self.budget,
            Work { overlays: Some(&overlays), ..work },
            &[],
        );
        let build = if needs_helpers { &with_helpers } else { &self.build };
        if needs_helpers {
            attempts = self.attempts(build, step, exam, needs_reference)?;
        }

        let entangled = self.leans_on(&attempts);
        let own_checks =
            attempts.iter().find(|it| it.replaced.is_empty()).map(|it| it.judgement.checks.clone());
        let Attempt { replaced, mut judgement } = attempts
            .into_iter()
            .max_by(|one, other| merit(one).partial_cmp(&merit(other)).expect("no share is NaN"))
            .expect("there is a first attempt");
        let stand_ins = work.stand_ins(step, &replaced);
        if let Some(with) = entangled {
            judgement = Judgement::unasked(judgement.checks, Verdict::Entangled { with });
            self.judged.notes.push(format!(
                "step {} could not be judged apart from step {with}, and may deserve more",
                step.number
            ));
        } else if judgement.is_table() {
            self.judged.notes.push(format!("step {} holds its answers as literals", step.number));
        }
        let mended =
            search::locate(build, (step, &stand_ins), exam, self.repair_budget, &mut judgement)?;

        let mattered = !replaced.is_empty()
            && match (own_checks, self.build.runner(step, &work.stand_ins(step, &[]))?) {
                (_, Err(_)) => is_compiled(&judgement) || !judgement.repairs.is_empty(),
                (Some(checks), _) => checks != judgement.checks || !judgement.repairs.is_empty(),
                (None, Ok(_)) => true,
            };
        let used = step.uses(&|part| work.sources(part, &stand_ins));
        let is_told = |number: &u8| match replaced.contains(number) {
            true => mattered,
            false => used.iter().any(|step| step.number == *number),
        };
        let stand_ins = stand_ins.iter().copied().filter(is_told).collect();
        self.judged.steps.push(JudgedStep { number: step.number, stand_ins, judgement });
        self.mended.extend(mended.map(|sources| (step.number, sources)));
        Ok(())
    }

    /// Whether a step that it uses fails, or any earlier one does not compile.
    fn needs_reference(&self, step: &'static Step) -> bool {
        let own = self.build.work.stand_ins(step, &[]);
        let used = step.uses(&|part| self.build.work.sources(part, &own));
        self.failing(step).any(|judged| {
            !is_compiled(&judged.judgement) || used.iter().any(|step| step.number == judged.number)
        })
    }

    /// If so, its build on the reference is spared.
    fn passes_on_failing_steps(&self, step: &'static Step, exam: &Exam) -> io::Result<bool> {
        // To see a hang again would take a whole limit, and change only a note.
        if self.failing(step).any(|it| it.judgement.has_hung) {
            return Ok(false);
        }
        let runner = self.build.runner(step, &self.build.work.stand_ins(step, &[]))?;
        runner.map_or(Ok(false), |runner| exam.is_passed_by(&runner))
    }

    /// The step on the reference's earlier steps and on the student's own, until one passes.
    fn attempts(
        &self,
        build: &Build,
        step: &'static Step,
        exam: &Exam,
        needs_reference: bool,
    ) -> io::Result<Vec<Attempt>> {
        let all: Vec<u8> = self.failing(step).map(|judged| judged.number).collect();
        // The reference goes first: it is the likelier to pass, and it never hangs.
        let mut choices = Vec::from_iter(needs_reference.then(|| all.clone()));
        choices.push(Vec::new());

        let mut attempts: Vec<Attempt> = Vec::new();
        while let Some(replaced) = choices.get(attempts.len()).cloned() {
            let judgement = build.judge(step, &build.work.stand_ins(step, &replaced), exam)?;
            let more: Vec<Vec<u8>> = match judgement.verdict {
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
            let is_last = judgement.is_perfect() || self.budget.is_spent();
            attempts.push(Attempt { replaced, judgement });
            if is_last {
                break;
            }
        }
        Ok(attempts)
    }

    /// The failing step whose helper kept this one from being judged on the reference.
    fn leans_on(&self, attempts: &[Attempt]) -> Option<u8> {
        let Attempt { replaced, judgement } = attempts.first()?;
        let is_apart = |it: &Attempt| {
            it.judgement.is_perfect()
                || is_compiled(&it.judgement)
                    && replaced.iter().all(|number| it.replaced.contains(number))
        };
        if replaced.is_empty() || attempts.iter().any(is_apart) {
            return None;
        }
        let Work { own, references, .. } = self.build.work;
        let has = |sources: Option<&StepSources>, number: u8, name: &str| {
            let texts = sources.into_iter().flat_map(|all| all[&number].values());
            texts
                .flat_map(|text| text.split(|c: char| !c.is_alphanumeric() && c != '_'))
                .any(|word| word == name)
        };
        let Verdict::Refused(error) = &judgement.verdict else { return replaced.first().copied() };
        let quoted = error.message.lines().next()?.split('`').skip(1).step_by(2);
        let names: Vec<&str> = quoted.flat_map(|path| path.rsplit("::").next()).collect();
        let added = |number: &&u8| {
            names
                .iter()
                .any(|name| has(Some(own), **number, name) && !has(references, **number, name))
        };
        let compiles_on_own = attempts.iter().any(|it| is_compiled(&it.judgement));
        replaced.iter().find(added).or(replaced.first().filter(|_| compiles_on_own)).copied()
    }

    /// For each failing step below this one, a working version that keeps the student's helpers.
    fn overlays(&self, step: &Step) -> io::Result<StepSources> {
        let (mut overlays, mut replaced) = (StepSources::new(), Vec::new());
        for earlier in self.failing(step).flat_map(|judged| steps::numbered(judged.number)) {
            let work = Work { overlays: Some(&overlays), ..self.build.work };
            let build = Build::new(self.build.rustc, self.budget, work, &[]);
            let found = match self.mended.get(&earlier.number) {
                Some(mended) => Some(mended.clone()),
                None => overlay::of(&build, earlier, &work.stand_ins(earlier, &replaced))?,
            };
            overlays.extend(found.map(|sources| (earlier.number, sources)));
            replaced.push(earlier.number);
        }
        Ok(overlays)
    }

    /// The judgements of the steps that the student wrote, that `step` may use, and that fail.
    fn failing(&self, step: &Step) -> impl Iterator<Item = &JudgedStep> {
        let earlier: Vec<u8> = step.earlier().map(|earlier| earlier.number).collect();
        let steps = self.judged.steps.iter().filter(move |judged| earlier.contains(&judged.number));
        steps.filter(|judged| judged.judgement.is_begun() && !judged.judgement.is_perfect())
    }
}

fn is_compiled(judgement: &Judgement) -> bool {
    !matches!(judgement.verdict, Verdict::Refused(_) | Verdict::Blocked { .. })
}

/// More points first. Among equals, the attempt that says most about this step's own mistake.
fn merit(Attempt { replaced, judgement }: &Attempt) -> impl PartialOrd + use<> {
    let is_blocked = matches!(judgement.verdict, Verdict::Blocked { .. });
    (judgement.share(), is_compiled(judgement), !is_blocked, replaced.len())
}

fn sorted(steps: impl Iterator<Item = u8>) -> Vec<u8> {
    let mut steps: Vec<u8> = steps.collect();
    steps.sort_unstable();
    steps.dedup();
    steps
}
