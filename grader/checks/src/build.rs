//! Turns steps into programs that answer questions about them.
//!
//! `cargo test`, the coach and the grader all build this way, which is why they agree. Each step is
//! a crate, and each crate and each program is built once, when it is first needed.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::rc::Rc;
use std::time::Duration;

use queens_runner::{
    Budget, ChildSession, Diagnostic, Library, Location, Package, Panic, Program, Question, Reply,
    Rustc,
};

use crate::judge::{Exam, Subject};
use crate::step::{Sources, Step, StepSources};
use crate::verdict::{Judgement, Verdict};
use crate::{compile_error, steps};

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
}

impl<'a> Work<'a> {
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

pub struct Build<'a> {
    rustc: &'a Rustc,
    budget: &'a Budget,
    work: Work<'a>,
    /// The steps that are likely to be judged. They share a program where they can.
    wanted: Vec<&'static Step>,
    has_line_tables: bool,
    libraries: RefCell<BTreeMap<Key, Built<Library>>>,
    programs: RefCell<BTreeMap<Key, Built<Program>>>,
}

/// A step that is ready for questions.
pub struct StepRunner<'a> {
    build: &'a Build<'a>,
    step: &'static Step,
    stand_ins: Vec<u8>,
    program: Rc<Program>,
}

impl<'a> Build<'a> {
    pub fn new(
        rustc: &'a Rustc,
        budget: &'a Budget,
        work: Work<'a>,
        wanted: &[&'static Step],
    ) -> Build<'a> {
        let (wanted, (libraries, programs)) = (wanted.to_vec(), Default::default());
        Build { rustc, budget, work, wanted, has_line_tables: false, libraries, programs }
    }

    /// Judges the step on its earlier steps, with the reference in place of the `stand_ins`. An
    /// error is the machine's fault, never the code's.
    pub fn judge(
        &self,
        step: &'static Step,
        stand_ins: &[u8],
        exam: &Exam,
    ) -> io::Result<Judgement> {
        match self.runner(step, stand_ins)? {
            Ok(runner) => exam.judge(&runner),
            Err(verdict) => Ok(exam.unasked(verdict)),
        }
    }

    /// The step, ready for questions, or the verdict that keeps it from being asked any.
    pub fn runner(
        &self,
        step: &'static Step,
        stand_ins: &[u8],
    ) -> io::Result<Result<StepRunner<'_>, Verdict>> {
        let key = key(step, stand_ins);
        if !self.programs.borrow().contains_key(&key) {
            self.link(step, &key.1)?;
        }
        let program = self.programs.borrow()[&key].clone();
        Ok(program.map(|program| StepRunner { build: self, step, stand_ins: key.1, program }))
    }

    fn link(&self, step: &'static Step, stand_ins: &[u8]) -> io::Result<()> {
        let remember = |step: &'static Step, program: Built<Program>| {
            self.programs.borrow_mut().entry(key(step, stand_ins)).or_insert(program);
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
        let (mut files, mut table) = (Sources::new(), String::new());
        let mut main = String::from(include_str!("steps/glue_macros.rs"));
        for Step { number, name, glue, .. } in steps {
            files.insert(format!("checks/{name}.rs"), (*glue).into());
            main += &format!("#[path = \"checks/{name}.rs\"] mod glue{number};\n");
            table += &format!("({number}, glue{number}::answer),");
        }
        main += &format!("fn main() {{ queens_probe::serve(&[{table}]) }}\n");
        files.insert("main.rs".into(), main);

        let uses: Vec<&Library> = libraries.values().map(|library| &**library).collect();
        let built = self.rustc.program(&files, &uses, self.has_line_tables, self.budget)?;
        Ok(built.map(Rc::new).map_err(|errors| {
            let in_glue =
                errors[0].location.as_ref().is_some_and(|at| files.contains_key(&at.file));
            Verdict::Refused(compile_error::describe(&errors, in_glue))
        }))
    }

    fn library(&self, step: &'static Step, stand_ins: &[u8]) -> io::Result<Built<Library>> {
        let key = key(step, stand_ins);
        if let Some(known) = self.libraries.borrow().get(&key) {
            return Ok(known.clone());
        }
        let built = self.compile(step, &key.1)?;
        Ok(self.libraries.borrow_mut().entry(key).or_insert(built).clone())
    }

    fn compile(&self, step: &'static Step, stand_ins: &[u8]) -> io::Result<Built<Library>> {
        let mut libraries = Vec::new();
        for earlier in step.earlier() {
            let Ok(library) = self.library(earlier, stand_ins)? else {
                return Ok(Err(Verdict::Blocked { by: earlier.number }));
            };
            libraries.push(library);
        }
        let uses: Vec<&Library> = libraries.iter().map(|library| &**library).collect();
        let is_reference = stand_ins.contains(&step.number);
        let top = if is_reference { "reference" } else { "exercises" };
        let package = Package {
            name: step.name,
            folder: &format!("{top}/{}", step.name),
            sources: self.work.sources(step, stand_ins),
            is_optimized: step.optimized,
            has_line_tables: self.has_line_tables,
            is_secret: is_reference,
        };
        // A student's earlier steps come again with each save, and the reference with each student.
        let is_all_reference = stand_ins.len() == step.chain().count();
        let built = if !package.sources.contains_key("lib.rs") {
            Err(vec![Diagnostic::plain(&format!("error: there is no file {}", step.main_file()))])
        } else if self.work.references.is_none() || is_all_reference {
            self.rustc.cached_library(package, &uses, self.budget)?
        } else {
            self.rustc.library(package, &uses, self.budget)?
        };
        match built {
            Ok(library) => Ok(Ok(Rc::new(library))),
            Err(_) if is_all_reference => Err(io::Error::other("the reference does not compile")),
            // The errors quote its source. They come of the student's steps below it.
            Err(_) if is_reference => Ok(Err(Verdict::Missing)),
            Err(errors) => Ok(Err(Verdict::Refused(compile_error::describe(&errors, false)))),
        }
    }
}

fn key(step: &'static Step, stand_ins: &[u8]) -> Key {
    let numbers = step.chain().map(|part| part.number);
    (step.number, numbers.filter(|number| stand_ins.contains(number)).collect())
}

impl Subject for StepRunner<'_> {
    fn start(&self, questions: &[Question]) -> io::Result<ChildSession<'_>> {
        let Build { rustc, budget, .. } = self.build;
        ChildSession::start(rustc, &self.program, (self.step.number.into(), questions), budget)
    }

    /// A panic elsewhere takes a second build, with line tables, which most submissions never need.
    fn locate(
        &self,
        panic: Panic,
        question: Question,
        limit: Duration,
    ) -> io::Result<Option<Location>> {
        let (Build { rustc, budget, work, .. }, folder) = (self.build, self.step.source_folder());
        if panic.location.file.starts_with(&folder) {
            return Ok(Some(panic.location));
        }
        let build = Build { has_line_tables: true, ..Build::new(rustc, budget, *work, &[]) };
        if let Ok(runner) = build.runner(self.step, &self.stand_ins)?
            && let Reply::Panic(traced) = runner.start(&[question])?.next_reply(limit * 3)?
            && let Some(location) = traced.innermost_in(&folder)
        {
            return Ok(Some(location));
        }
        Ok(Some(panic.location).filter(|location| location.file.starts_with("exercises/")))
    }
}
