//! Turns steps into programs that answer questions about them.
//!
//! `cargo test`, the coach and the grader all build this way, which is why they agree. Each step is
//! a crate, and each crate and each program is built once, when it is first needed.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeMap;
use std::io;
use std::rc::Rc;
use std::time::Duration;

use queens_runner::{
    Budget, ChildSession, Diagnostic, Library, Location, Package, Panic, Program, Question, Reply,
    Rustc,
};

use crate::glue::{self, glue};
use crate::judge::{Exam, Subject};
use crate::step::{Sources, Step, StepSources};
use crate::verdict::{Judgement, Verdict};
use crate::{compile_error, literals, steps};

const MOST_WARNINGS: usize = 3;
/// How long a panic is waited for, to learn its line.
const TO_TRACE: Duration = Duration::from_secs(2);

/// Without one of these words, a crate cannot reach or disturb a crate that it is only linked
/// beside. A step that has one, even in a comment, gets a program of its own.
const LINKER_WORDS: [&str; 6] =
    ["extern", "asm", "no_mangle", "export_name", "link_section", "global_allocator"];

/// One student's code, and what may stand in for it.
#[derive(Clone, Copy)]
pub struct Work<'a> {
    pub own: &'a StepSources,
    /// The reference solutions, which only the grader has.
    pub references: Option<&'a StepSources>,
    /// Stand-ins that keep the student's helpers. Each may use the reference as [`reference_crate`].
    pub overlays: Option<&'a StepSources>,
}

pub fn reference_crate(step: &Step) -> String {
    format!("reference_{}", step.crate_name())
}

impl<'a> Work<'a> {
    pub fn at_home(own: &'a StepSources) -> Work<'a> {
        Work { own, references: None, overlays: None }
    }

    /// The earlier steps that the reference stands in for: those `replaced`, and those not begun.
    pub fn stand_ins(&self, step: &Step, replaced: &[u8]) -> Vec<u8> {
        let begun: Vec<u8> = steps::begun(self.own).map(|step| step.number).collect();
        let numbers = step.earlier().map(|earlier| earlier.number);
        numbers.filter(|it| replaced.contains(it) || !begun.contains(it)).collect()
    }

    pub fn sources(&self, step: &Step, stand_ins: &[u8]) -> &'a Sources {
        let references = self.references.filter(|_| stand_ins.contains(&step.number));
        &references.unwrap_or(self.own)[&step.number]
    }
}

/// A step's number, and the numbers of the steps in its build for which the reference stands in.
type Key = (u8, Vec<u8>);
type Built<T> = Result<Rc<T>, Verdict>;
/// A step's crate, after the reference that it wraps if it is an overlay.
type Crates = Vec<Library>;

/// A step that is ready for questions.
pub struct StepRunner<'a> {
    build: &'a Build<'a>,
    step: &'static Step,
    stand_ins: Vec<u8>,
    budget: &'a Budget,
    /// What it has in place of the step's sources. Its panics are then not traced.
    variant: Option<Sources>,
    program: Rc<Program>,
    optimized: OnceCell<Rc<Program>>,
}

pub struct Build<'a> {
    pub rustc: &'a Rustc,
    budget: &'a Budget,
    pub work: Work<'a>,
    /// The steps that are likely to be judged. They share a program where they can.
    wanted: Vec<&'static Step>,
    has_line_tables: bool,
    is_optimized: bool,
    /// Without optimizations, and with them once some step has proved slow.
    caches: Rc<[Cache; 2]>,
    has_hung: Cell<bool>,
}

#[derive(Default)]
struct Cache {
    libraries: RefCell<BTreeMap<Key, Built<Crates>>>,
    programs: RefCell<BTreeMap<Key, Built<Program>>>,
}

impl<'a> Build<'a> {
    pub fn new(
        rustc: &'a Rustc,
        budget: &'a Budget,
        work: Work<'a>,
        wanted: &[&'static Step],
    ) -> Build<'a> {
        let (wanted, (caches, has_hung)) = (wanted.to_vec(), Default::default());
        Build {
            rustc,
            budget,
            work,
            wanted,
            has_line_tables: false,
            is_optimized: false,
            caches,
            has_hung,
        }
    }

    /// Judges the step on its earlier steps, with the reference in place of the `stand_ins`. An
    /// error is the machine's fault, never the code's.
    pub fn judge(
        &self,
        step: &'static Step,
        stand_ins: &[u8],
        exam: &Exam,
    ) -> io::Result<Judgement> {
        let mut judgement = match self.runner(step, stand_ins)? {
            Ok(runner) => runner.judge(exam)?,
            Err(verdict) => return Ok(exam.unasked(verdict)),
        };
        let sources = self.work.sources(step, stand_ins);
        if matches!(judgement.verdict, Verdict::Failed(_)) {
            let warnings = self.with_package(step, stand_ins, sources, |package, uses| {
                self.rustc.warnings(package, uses, self.budget)
            })?;
            let text = |warning: Diagnostic| compile_error::warning(&warning);
            judgement.warnings =
                warnings.into_iter().flatten().take(MOST_WARNINGS).map(text).collect();
        }
        Ok(judgement)
    }

    /// The first of clippy's notes on the student's own step, each with its advice.
    pub fn clippy_notes(&self, step: &'static Step) -> io::Result<Vec<String>> {
        let notes =
            self.with_package(step, &[], self.work.sources(step, &[]), |package, uses| {
                self.rustc.clippy(package, uses, self.budget)
            })?;
        Ok(notes.iter().flatten().take(MOST_WARNINGS).map(compile_error::with_advice).collect())
    }

    /// Other sources for the step, ready for questions, or their errors.
    pub fn variant<'b>(
        &'b self,
        (step, stand_ins): (&'static Step, &[u8]),
        sources: &Sources,
        budget: &'b Budget,
    ) -> io::Result<Result<StepRunner<'b>, Vec<Diagnostic>>> {
        Ok(self.link_variant((step, stand_ins), sources, budget)?.map(|program| StepRunner {
            variant: Some(sources.clone()),
            budget,
            ..StepRunner::new(self, step, stand_ins, Rc::new(program))
        }))
    }

    fn link_variant(
        &self,
        (step, stand_ins): (&'static Step, &[u8]),
        sources: &Sources,
        budget: &Budget,
    ) -> io::Result<Result<Program, Vec<Diagnostic>>> {
        let built = self.with_package(step, stand_ins, sources, |package, uses| {
            let own = match self.rustc.library(package, uses, budget)? {
                Ok(own) => own,
                Err(errors) => return Ok(Err(errors)),
            };
            self.rustc.program(&glue(&[step]), &[uses, &[&own]].concat(), false, budget)
        })?;
        Ok(built.unwrap_or(Err(Vec::new())))
    }

    /// Other sources for the step in one crate with its glue, and with `main.rs` for `lib.rs`. That
    /// saves a call of rustc, but runs no lints and is not how cargo builds them. So it judges edits
    /// to a step, and never what was handed in.
    pub fn draft(
        &self,
        (step, stand_ins): (&'static Step, &[u8]),
        sources: &Sources,
        budget: &Budget,
    ) -> io::Result<Result<Program, Vec<Diagnostic>>> {
        let files = glue::around(step, sources);
        let built = self.with_package(step, stand_ins, &files, |package, uses| {
            self.rustc.binary(package, uses, budget)
        })?;
        Ok(built.unwrap_or(Err(Vec::new())))
    }

    /// The errors in an overlay for the step, on these stand-ins.
    pub fn overlay_errors(
        &self,
        step: &'static Step,
        stand_ins: &[u8],
        overlay: &Sources,
    ) -> io::Result<Vec<Diagnostic>> {
        let crates = self.wrap(step, stand_ins, overlay)?;
        Ok(crates.ok().and_then(Result::err).unwrap_or_default())
    }

    /// The step, ready for questions, or the verdict that keeps it from being asked any.
    pub fn runner(
        &self,
        step: &'static Step,
        stand_ins: &[u8],
    ) -> io::Result<Result<StepRunner<'_>, Verdict>> {
        let key = key(step, stand_ins);
        if !self.cache().programs.borrow().contains_key(&key) {
            self.link(step, &key.1)?;
        }
        let program = self.cache().programs.borrow()[&key].clone();
        Ok(program.map(|program| StepRunner::new(self, step, &key.1, program)))
    }

    fn cache(&self) -> &Cache {
        &self.caches[usize::from(self.is_optimized)]
    }

    fn link(&self, step: &'static Step, stand_ins: &[u8]) -> io::Result<()> {
        let remember = |step: &'static Step, program: Built<Program>| {
            self.cache().programs.borrow_mut().entry(key(step, stand_ins)).or_insert(program);
        };
        if let Err(verdict) = self.library(step, stand_ins)? {
            remember(step, Err(verdict));
            return Ok(());
        }
        let mut sharing = Vec::new();
        if self.can_share(step, stand_ins) {
            for &other in self.wanted.iter().filter(|other| self.can_share(other, stand_ins)) {
                sharing.extend(self.library(other, stand_ins)?.ok().map(|_| other));
            }
        }
        if sharing.len() > 1
            && sharing.contains(&step)
            && let Ok(program) = self.program(&sharing, stand_ins)?
        {
            sharing.iter().for_each(|step| remember(step, Ok(Rc::clone(&program))));
        } else {
            // Alone, a failure is known to be this step's.
            remember(step, self.program(&[step], stand_ins)?);
        }
        Ok(())
    }

    /// No step is ever in one program with a stand-in that it is not built on, so none can call
    /// the reference for its own answer.
    fn can_share(&self, step: &'static Step, stand_ins: &[u8]) -> bool {
        let is_plain = |text: &String| !LINKER_WORDS.iter().any(|word| text.contains(word));
        let is_own_and_plain = |part: &Step| {
            self.work.own.get(&part.number).is_some_and(|sources| sources.values().all(is_plain))
        };
        stand_ins.iter().all(|&number| step.earlier().any(|part| part.number == number))
            && step.chain().all(|part| stand_ins.contains(&part.number) || is_own_and_plain(part))
    }

    fn program(&self, steps: &[&'static Step], stand_ins: &[u8]) -> io::Result<Built<Program>> {
        let mut libraries = BTreeMap::new();
        for part in steps.iter().flat_map(|step| step.chain()) {
            libraries.extend(self.library(part, stand_ins)?.ok().map(|it| (part.number, it)));
        }
        let files = glue(steps);
        let uses: Vec<&Library> = libraries.values().flat_map(|crates| crates.iter()).collect();
        let built = self.rustc.program(&files, &uses, self.has_line_tables, self.budget)?;
        Ok(built.map(Rc::new).map_err(|errors| {
            let in_glue =
                errors[0].location.as_ref().is_some_and(|at| files.contains_key(&at.file));
            Verdict::Refused(compile_error::describe(&errors, in_glue))
        }))
    }

    fn library(&self, step: &'static Step, stand_ins: &[u8]) -> io::Result<Built<Crates>> {
        let key = key(step, stand_ins);
        if let Some(known) = self.cache().libraries.borrow().get(&key) {
            return Ok(known.clone());
        }
        let built = self.compile(step, &key.1)?;
        Ok(self.cache().libraries.borrow_mut().entry(key).or_insert(built).clone())
    }

    /// Does `work` on the sources as the step's package, given the crates that it may use.
    fn with_package<T>(
        &self,
        step: &'static Step,
        stand_ins: &[u8],
        sources: &Sources,
        work: impl FnOnce(Package, &[&Library]) -> io::Result<T>,
    ) -> io::Result<Result<T, Verdict>> {
        let mut libraries = Vec::new();
        for earlier in step.earlier() {
            let Ok(crates) = self.library(earlier, stand_ins)? else {
                return Ok(Err(Verdict::Blocked { by: earlier.number }));
            };
            libraries.push(crates);
        }
        let package = Package {
            name: step.name,
            folder: &format!("exercises/{}", step.name),
            sources,
            is_optimized: step.optimized || self.is_optimized,
            has_line_tables: self.has_line_tables,
            is_secret: false,
        };
        work(package, &Vec::from_iter(libraries.iter().flat_map(|crates| crates.iter()))).map(Ok)
    }

    /// The reference under another name, and then the overlay. No compiler reads both.
    fn wrap(
        &self,
        step: &'static Step,
        stand_ins: &[u8],
        overlay: &Sources,
    ) -> io::Result<Result<Result<Crates, Vec<Diagnostic>>, Verdict>> {
        self.with_package(step, stand_ins, overlay, |package, uses| {
            let (name, folder) = (&reference_crate(step), &format!("reference/{}", step.name));
            let sources = self.work.sources(step, &[step.number]);
            let reference = Package { name, folder, sources, is_secret: true, ..package };
            // Its errors would quote its source.
            let Ok(reference) = self.rustc.library(reference, uses, self.budget)? else {
                return Ok(Err(Vec::new()));
            };
            let own = self.rustc.library(package, &[uses, &[&reference]].concat(), self.budget)?;
            Ok(own.map(|own| vec![reference, own]))
        })
    }

    fn compile(&self, step: &'static Step, stand_ins: &[u8]) -> io::Result<Built<Crates>> {
        let is_reference = stand_ins.contains(&step.number);
        if let Some(overlay) =
            self.work.overlays.and_then(|all| all.get(&step.number)).filter(|_| is_reference)
        {
            let wrapped = self.wrap(step, stand_ins, overlay)?;
            return Ok(match wrapped {
                Ok(Ok(crates)) => Ok(Rc::new(crates)),
                _ => Err(Verdict::Missing),
            });
        }
        // A student's earlier steps come again with each save, and the reference with each student.
        let is_all_reference =
            stand_ins.len() == step.chain().count() && self.work.overlays.is_none();
        let sources = self.work.sources(step, stand_ins);
        let built = self.with_package(step, stand_ins, sources, |own, uses| {
            let folder = &format!("reference/{}", step.name);
            let package =
                if is_reference { Package { folder, is_secret: true, ..own } } else { own };
            if !sources.contains_key("lib.rs") {
                Ok(Err(vec![Diagnostic::plain(&format!(
                    "error: there is no file {}",
                    step.main_file()
                ))]))
            } else if self.work.references.is_none() || is_all_reference {
                self.rustc.cached_library(package, uses, self.budget)
            } else {
                self.rustc.library(package, uses, self.budget)
            }
        })?;
        match built {
            Err(blocked) => Ok(Err(blocked)),
            Ok(Ok(library)) => Ok(Ok(Rc::new(vec![library]))),
            Ok(Err(_)) if is_all_reference => {
                Err(io::Error::other("the reference does not compile"))
            }
            // The errors quote its source. They come of the student's steps below it.
            Ok(Err(_)) if is_reference => Ok(Err(Verdict::Missing)),
            Ok(Err(errors)) => Ok(Err(Verdict::Refused(compile_error::describe(&errors, false)))),
        }
    }
}

fn key(step: &'static Step, stand_ins: &[u8]) -> Key {
    let numbers = step.chain().map(|part| part.number);
    (step.number, numbers.filter(|number| stand_ins.contains(number)).collect())
}

impl<'a> StepRunner<'a> {
    fn new(
        build: &'a Build<'a>,
        step: &'static Step,
        stand_ins: &[u8],
        program: Rc<Program>,
    ) -> Self {
        let (stand_ins, budget, optimized) = (stand_ins.into(), build.budget, OnceCell::new());
        StepRunner { build, step, stand_ins, budget, variant: None, program, optimized }
    }

    pub fn judge(&self, exam: &Exam) -> io::Result<Judgement> {
        let mut judgement = exam.judge(self)?;
        let own = self.build.work.sources(self.step, &self.stand_ins);
        let sources = self.variant.as_ref().unwrap_or(own);
        if exam.fails_all_seeded(&judgement) && literals::hold_answers(sources) {
            literals::name_as_table(&mut judgement);
        }
        Ok(judgement)
    }
}

impl Subject for StepRunner<'_> {
    fn start(&self, questions: &[Question]) -> io::Result<ChildSession<'_>> {
        let (asked, program) = ((self.step.number.into(), questions), self.optimized.get());
        ChildSession::start(self.build.rustc, program.unwrap_or(&self.program), asked, self.budget)
    }

    fn is_optimized(&self) -> bool {
        self.optimized.get().is_some()
    }

    fn was_slow_before(&self) -> bool {
        !self.build.caches[1].programs.borrow().is_empty()
    }

    fn has_hung(&self) -> &Cell<bool> {
        &self.build.has_hung
    }

    /// Code that is too large to optimize goes on as it is.
    fn optimize(&self) -> io::Result<()> {
        let (step, caches) = (self.step, Rc::clone(&self.build.caches));
        let Build { rustc, budget, work, .. } = *self.build;
        let build = Build { is_optimized: true, caches, ..Build::new(rustc, budget, work, &[]) };
        let program = match &self.variant {
            Some(variant) => {
                build.link_variant((step, &self.stand_ins), variant, self.budget)?.ok().map(Rc::new)
            }
            None => build.runner(step, &self.stand_ins)?.ok().map(|runner| runner.program),
        };
        self.optimized.get_or_init(|| program.unwrap_or_else(|| Rc::clone(&self.program)));
        Ok(())
    }

    /// A panic elsewhere takes a second build, with line tables, which most submissions never need.
    fn locate(&self, panic: Panic, question: Question) -> io::Result<Option<Location>> {
        let (Build { rustc, budget, work, .. }, folder) = (self.build, self.step.source_folder());
        if panic.location.file.starts_with(&folder) {
            return Ok(Some(panic.location));
        }
        let build = Build { has_line_tables: true, ..Build::new(rustc, budget, *work, &[]) };
        if self.variant.is_none()
            && let Ok(runner) = build.runner(self.step, &self.stand_ins)?
            && let Reply::Panic(traced) = runner.start(&[question])?.next_reply(TO_TRACE)?
            && let Some(location) = traced.innermost_in(&folder)
        {
            return Ok(Some(location));
        }
        Ok(Some(panic.location).filter(|location| location.file.starts_with("exercises/")))
    }
}
