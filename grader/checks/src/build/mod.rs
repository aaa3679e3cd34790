//! Turns the sources of some steps into one program that answers questions about them.
//!
//! `cargo test`, the coach and the grader all build this way, which is why they agree.

mod merge;
mod toolchain;
mod workshop;

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::env::consts::EXE_SUFFIX;
use std::fmt::Write as _;
use std::path::{Path, PathBuf};
use std::{fs, io};

use tempfile::TempDir;

pub use self::toolchain::Toolchain;
pub use self::workshop::{Limits, Workshop};
use crate::run::Interview;
use crate::steps::Step;
use crate::verdict::{CompileError, Verdict};

/// A step's Rust files: the path below `src/`, with `/`, and the text.
pub type Sources = BTreeMap<String, String>;

/// One step's code in a build.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub step: &'static Step,
    pub sources: &'a Sources,
    /// The reference's sources are gone before any other code can name them.
    pub is_reference: bool,
}

/// Some steps, compiled. A step's earlier steps must be among them, and come before it.
pub struct Build<'a> {
    workshop: &'a Workshop<'a>,
    parts: Vec<Part<'a>>,
    folder: TempDir,
    line_tables: bool,
    refused: BTreeMap<u8, Verdict>,
    /// Linked when first needed, so that a compile error is reported without waiting for it.
    linked: OnceCell<Linked>,
}

#[derive(Default)]
struct Linked {
    program: PathBuf,
    refused: BTreeMap<u8, Verdict>,
}

impl<'a> Build<'a> {
    /// Compiles the parts. An error is the machine's fault, never the code's.
    pub fn new(workshop: &'a Workshop<'a>, parts: &[Part<'a>]) -> io::Result<Build<'a>> {
        Build::compile(workshop, parts, false)
    }

    /// The step, ready for questions, or the verdict that keeps it from being asked any.
    pub fn interview(&'a self, step: &'static Step) -> io::Result<Result<Interview<'a>, Verdict>> {
        if let Some(verdict) = self.refused.get(&step.number) {
            return Ok(Err(verdict.clone()));
        }
        let linked = match self.linked.get() {
            Some(linked) => linked,
            None => {
                let linked = self.link_crates()?;
                self.linked.get_or_init(|| linked)
            }
        };
        Ok(match linked.refused.get(&step.number) {
            Some(verdict) => Err(verdict.clone()),
            None => Ok(Interview::new(self, &linked.program, step)),
        })
    }

    pub(crate) fn workshop(&self) -> &'a Workshop<'a> {
        self.workshop
    }

    pub(crate) fn with_line_tables(&self) -> io::Result<Build<'a>> {
        Build::compile(self.workshop, &self.parts, true)
    }

    fn compile(workshop: &'a Workshop<'a>, parts: &[Part<'a>], lines: bool) -> io::Result<Self> {
        let mut build = Build {
            workshop,
            parts: parts.to_vec(),
            folder: workshop.scratch()?,
            line_tables: lines,
            refused: BTreeMap::new(),
            linked: OnceCell::new(),
        };
        match build.merged()? {
            Some(program) => build.linked = Linked { program, ..Linked::default() }.into(),
            None => parts.iter().try_for_each(|part| build.compile_crate(part))?,
        }
        Ok(build)
    }

    /// Builds all the steps in one call, where that means the same.
    fn merged(&self) -> io::Result<Option<PathBuf>> {
        let Some(texts) = self.parts.iter().map(merge::as_module).collect::<Option<Vec<_>>>()
        else {
            return Ok(None);
        };
        let mut modules = String::new();
        for (part, text) in self.parts.iter().zip(texts) {
            let path = format!("{}/lib.rs", folder_of(part));
            let earlier: Vec<String> = part.step.earlier().map(Step::crate_name).collect();
            self.write(&path, &format!("{text}\nuse crate::{{{}}};\n", earlier.join(", ")))?;
            let _ = writeln!(modules, "#[path = \"{path}\"] mod {};", part.step.crate_name());
        }
        // A library compiles its unused functions too, and some errors only show then.
        let built = self.link(&self.parts, &modules, &["-Clink-dead-code".into()])?;
        self.remove_references()?;
        Ok(built.ok())
    }

    fn compile_crate(&mut self, part: &Part<'a>) -> io::Result<()> {
        let step = part.step;
        if let Some(by) = step.earlier().find(|earlier| self.refused.contains_key(&earlier.number))
        {
            self.refused.insert(step.number, Verdict::Blocked { by: by.number });
            return Ok(());
        }
        for (path, text) in part.sources {
            self.write(&format!("{}/{path}", folder_of(part)), text)?;
        }
        let mut args = vec![format!("{}/lib.rs", folder_of(part))];
        args.push(format!("--crate-name={}", step.crate_name()));
        args.extend(step.optimized.then(|| "-Copt-level=3".into()));
        args.extend(self.flags(step.earlier()));
        let compiled = match part.sources.contains_key("lib.rs") {
            true => self.workshop.library(self.folder.path(), &args)?,
            false => Err(format!("error: there is no file {}", step.main_file())),
        };
        self.remove_references()?;
        if let Err(messages) = compiled {
            // The reference can be refused only for the student's steps below it.
            let messages = if part.is_reference { String::new() } else { messages };
            let error = self.compile_error(&messages, false)?;
            self.refused.insert(step.number, error);
        }
        Ok(())
    }

    /// Links the compiled crates. If that fails, each step is tried alone to find whose fault it is.
    fn link_crates(&self) -> io::Result<Linked> {
        let mut parts = self.parts.clone();
        parts.retain(|part| !self.refused.contains_key(&part.step.number));
        let flags = self.flags(parts.iter().map(|part| part.step));
        if let Ok(program) = self.link(&parts, "", &flags)? {
            return Ok(Linked { program, ..Linked::default() });
        }
        let mut linked = Linked::default();
        let mut fitting = Vec::new();
        for part in parts.into_iter().filter(|part| !part.is_reference) {
            match self.link(&[&fitting[..], &[part]].concat(), "", &flags)? {
                Ok(program) => {
                    linked.program = program;
                    fitting.push(part);
                }
                Err(messages) => {
                    let error = self.compile_error(&messages, messages.contains("--> checks/"))?;
                    linked.refused.insert(part.step.number, error);
                }
            }
        }
        Ok(linked)
    }

    /// Builds a program from `modules` and the glue of the student's steps among `parts`.
    fn link(
        &self,
        parts: &[Part],
        modules: &str,
        flags: &[String],
    ) -> io::Result<Result<PathBuf, String>> {
        let (mut main, mut table) = (modules.to_owned(), String::new());
        main.insert_str(0, include_str!("glue_macros.rs"));
        let judged: Vec<&Step> = parts.iter().filter(|p| !p.is_reference).map(|p| p.step).collect();
        for step in &judged {
            let (number, path) = (step.number, format!("checks/{}.rs", step.name));
            let crates: Vec<String> = step.earlier().chain([*step]).map(Step::crate_name).collect();
            let imports = if modules.is_empty() { String::new() } else { crates.join(", ") };
            self.write(&path, &format!("{}\nuse crate::{{{imports}}};\n", step.glue))?;
            let _ = writeln!(main, "#[path = \"{path}\"] mod glue{number};");
            let _ = write!(table, "({number}, glue{number}::answer),");
        }
        let _ = writeln!(main, "fn main() {{ queens_probe::serve(&[{table}]) }}");
        self.write("main.rs", &main)?;

        // Each attempt has a name of its own, so that a failed one leaves the last good one whole.
        let numbers: Vec<String> = judged.iter().map(|step| step.number.to_string()).collect();
        let name = format!("steps-{}{EXE_SUFFIX}", numbers.join("-"));
        let mut args = vec!["main.rs".into(), "-o".into(), name.clone()];
        args.extend(flags.iter().cloned().chain(self.flags([].into_iter())));
        let built = self.workshop.program(self.folder.path(), &args)?;
        Ok(built.map(|()| self.folder.path().join(name)))
    }

    fn flags(&self, crates: impl Iterator<Item = &'static Step>) -> Vec<String> {
        let named =
            crates.map(Step::crate_name).map(|name| format!("--extern={name}=lib{name}.rlib"));
        let lines = self.line_tables.then(|| "-Cdebuginfo=line-tables-only".into());
        named.chain(["-Ldependency=.".into()]).chain(lines).collect()
    }

    fn compile_error(&self, messages: &str, in_glue: bool) -> io::Result<Verdict> {
        // With a place in their code, these are the student's own words.
        let is_about_code = messages.contains("--> exercises");
        if messages.contains("No space left on device") && !is_about_code {
            return Err(io::ErrorKind::StorageFull.into());
        }
        if !in_glue && !is_about_code {
            self.workshop.prove_toolchain()?;
        }
        Ok(Verdict::Refused(CompileError::new(messages, in_glue)))
    }

    fn write(&self, path: &str, text: &str) -> io::Result<()> {
        let path = self.folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap_or(Path::new("")))?;
        fs::write(path, text)
    }

    fn remove_references(&self) -> io::Result<()> {
        let folder = self.folder.path().join("reference");
        if folder.exists() { fs::remove_dir_all(folder) } else { Ok(()) }
    }
}

/// Student code sits where the student knows it, so messages and panics name their own paths.
fn folder_of(part: &Part) -> String {
    if part.is_reference {
        format!("reference/{}", part.step.name)
    } else {
        part.step.source_folder()
    }
}
