//! Turns the sources of some steps into one program that answers questions about them.
//!
//! `cargo test`, the coach and the grader all build this way, which is why they agree.

mod link;
mod merge;
mod shelf;
mod toolchain;
mod workshop;

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

use tempfile::TempDir;

use self::link::Linked;
use self::shelf::Slot;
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
    focus: Option<Focus>,
    line_tables: bool,
    refused: BTreeMap<u8, Verdict>,
    /// Linked when first needed, so that a compile error is reported without waiting for it.
    linked: OnceCell<Linked>,
}

/// What a student at work wants of a build, which is less than everything.
#[derive(Clone)]
pub struct Focus {
    /// The steps before this one are compiled once, and kept.
    pub first_edited: u8,
    /// The only steps that will be asked questions.
    pub judged: Vec<u8>,
}

impl<'a> Build<'a> {
    /// Compiles the parts. An error is the machine's fault, never the code's.
    pub fn new(workshop: &'a Workshop<'a>, parts: &[Part<'a>]) -> io::Result<Build<'a>> {
        Build::compile(workshop, parts, None, false)
    }

    /// The same, sooner, for one's own code: it leaves compiled steps in the workshop's folder.
    pub fn focused(
        workshop: &'a Workshop<'a>,
        parts: &[Part<'a>],
        focus: Focus,
    ) -> io::Result<Self> {
        Build::compile(workshop, parts, Some(focus), false)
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
        Build::compile(self.workshop, &self.parts, self.focus.clone(), true)
    }

    fn compile(
        workshop: &'a Workshop<'a>,
        parts: &[Part<'a>],
        focus: Option<Focus>,
        line_tables: bool,
    ) -> io::Result<Self> {
        let first_edited = focus.as_ref().map_or(0, |focus| focus.first_edited);
        let mut build = Build {
            workshop,
            parts: parts.to_vec(),
            folder: workshop.scratch()?,
            focus,
            line_tables,
            refused: BTreeMap::new(),
            linked: OnceCell::new(),
        };
        // The last steps share the program's own call to rustc, as many as mean the same that way.
        let edited = parts.iter().rev().take_while(|part| part.step.number >= first_edited);
        let mut texts: Vec<&str> = edited.map_while(merge::as_module).collect();
        texts.reverse();
        let (crates, modules) = parts.split_at(parts.len() - texts.len());
        crates.iter().try_for_each(|part| build.compile_crate(part))?;
        // Modules see every crate of their program, and no step may see an extra.
        let may_merge = build.refused.is_empty() && crates.iter().all(|part| !part.step.is_extra);
        if may_merge && let Some(linked) = build.link_modules(crates, modules, &texts)? {
            build.linked = linked.into();
        } else {
            modules.iter().try_for_each(|part| build.compile_crate(part))?;
        }
        Ok(build)
    }

    fn compile_crate(&mut self, part: &Part<'a>) -> io::Result<()> {
        let step = part.step;
        if let Some(by) = step.earlier().find(|earlier| self.refused.contains_key(&earlier.number))
        {
            self.refused.insert(step.number, Verdict::Blocked { by: by.number });
            return Ok(());
        }
        let mut args = vec![format!("{}/lib.rs", folder_of(part))];
        args.push(format!("--crate-name={}", step.crate_name()));
        args.extend(step.optimized.then(|| "-Copt-level=3".into()));
        args.extend(self.flags(step.earlier()));
        let library = self.folder.path().join(format!("lib{}.rlib", step.crate_name()));
        let slot = self.focus.is_some().then(|| Slot::of(self.workshop, &self.parts, part, &args));
        if slot.as_ref().is_some_and(|slot| slot.take(&library)) {
            return Ok(());
        }
        for (path, text) in part.sources {
            self.write(&format!("{}/{path}", folder_of(part)), text)?;
        }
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
        } else if let Some(slot) = slot {
            slot.keep(&library)?;
        }
        Ok(())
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
