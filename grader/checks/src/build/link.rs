//! The last call to rustc: the program that joins steps, their glue and the probe.

use std::collections::BTreeMap;
use std::env::consts::EXE_SUFFIX;
use std::fmt::Write as _;
use std::io;
use std::path::PathBuf;

use super::{Build, Part, folder_of};
use crate::steps::Step;
use crate::verdict::Verdict;

#[derive(Default)]
pub(super) struct Linked {
    pub(super) program: PathBuf,
    pub(super) refused: BTreeMap<u8, Verdict>,
}

impl Build<'_> {
    /// Compiles `modules`, whose `texts` these are, as part of the program. A failure says nothing
    /// about the code: it is for separate crates to show whose fault it is.
    pub(super) fn link_modules(
        &self,
        crates: &[Part],
        modules: &[Part],
        texts: &[&str],
    ) -> io::Result<Option<Linked>> {
        if modules.is_empty() {
            return Ok(None);
        }
        for (part, text) in modules.iter().zip(texts) {
            let imports = imports(modules, |other| {
                other.number != part.step.number && part.step.is_built_from(other)
            });
            self.write(&format!("{}/lib.rs", folder_of(part)), &format!("{text}{imports}"))?;
        }
        let mut flags = self.flags(crates.iter().map(|part| part.step));
        // A library compiles its unused functions too, and some errors only show then.
        flags.push("-Clink-dead-code".into());
        let built = self.link(&self.parts, modules, &flags)?;
        self.remove_references()?;
        Ok(built.ok().map(|program| Linked { program, ..Linked::default() }))
    }

    /// Links the compiled crates. If that fails, each step is tried alone to find whose fault it is.
    pub(super) fn link_crates(&self) -> io::Result<Linked> {
        let mut parts = self.parts.clone();
        parts.retain(|part| !self.refused.contains_key(&part.step.number));
        let flags = self.flags(parts.iter().map(|part| part.step));
        if let Ok(program) = self.link(&parts, &[], &flags)? {
            return Ok(Linked { program, ..Linked::default() });
        }
        let mut linked = Linked::default();
        let mut fitting = Vec::new();
        for part in parts.into_iter().filter(|part| self.is_judged(part)) {
            match self.link(&[&fitting[..], &[part]].concat(), &[], &flags)? {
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

    fn is_judged(&self, part: &Part) -> bool {
        !part.is_reference
            && self.focus.as_ref().is_none_or(|focus| focus.judged.contains(&part.step.number))
    }

    /// Builds a program from `modules`, and the glue of the judged steps among `parts`.
    fn link(
        &self,
        parts: &[Part],
        modules: &[Part],
        flags: &[String],
    ) -> io::Result<Result<PathBuf, String>> {
        let mut main = String::from(include_str!("glue_macros.rs"));
        for part in modules {
            let _ = writeln!(
                main,
                "#[path = \"{}/lib.rs\"] mod {};",
                folder_of(part),
                part.step.crate_name()
            );
        }
        // Each attempt has a name of its own, so that a failed one leaves the last good one whole.
        let (mut table, mut name) = (String::new(), String::from("steps"));
        for Part { step, .. } in parts.iter().filter(|part| self.is_judged(part)) {
            let (number, path) = (step.number, format!("checks/{}.rs", step.name));
            self.write(
                &path,
                &(step.glue.to_owned() + &imports(modules, |other| step.is_built_from(other))),
            )?;
            let _ = writeln!(main, "#[path = \"{path}\"] mod glue{number};");
            let _ = write!(table, "({number}, glue{number}::answer),");
            let _ = write!(name, "-{number}");
        }
        let _ = writeln!(main, "fn main() {{ queens_probe::serve(&[{table}]) }}");
        self.write("main.rs", &main)?;

        name.push_str(EXE_SUFFIX);
        let args = [&["main.rs".into(), "-o".into(), name.clone()], flags].concat();
        let built = self.workshop.program(self.folder.path(), &args)?;
        Ok(built.map(|()| self.folder.path().join(name)))
    }
}

/// A last line that lets a file name some of the modules as it would name crates.
fn imports(modules: &[Part], is_visible: impl Fn(&Step) -> bool) -> String {
    let visible = modules.iter().map(|part| part.step).filter(|step| is_visible(step));
    format!("\nuse crate::{{{}}};\n", visible.map(Step::crate_name).collect::<Vec<_>>().join(", "))
}
