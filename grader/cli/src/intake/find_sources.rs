//! Finding the sources in one student's files.

use std::collections::BTreeMap;

use queens_checks::step::Sources;

use super::candidates::{Candidate, InnerPath, choose};
use super::format::Format;
use super::limits::{self, ReadBudget};
use super::tree::{Entry, File, Node};
use super::unreadable::Unreadable;
use super::{archive, module_case, names};
use crate::submission::Submission;

pub fn read(entries: &[Entry]) -> Result<Submission, Unreadable> {
    search(entries)?.finish()
}

pub fn readme(entries: &[Entry]) -> Option<String> {
    search(entries).ok()?.readme()
}

/// What they hold beside a README, if they can be read and hold no sources.
pub fn instead_of_work(entries: &[Entry]) -> Option<Vec<String>> {
    let Finder { steps, c_files, unopened, readmes, passed_over, other_files, .. } =
        search(entries).ok()?;
    let is_other = |file: &String| !readmes.iter().any(|it| file.starts_with(&it.place.path));
    (steps.is_empty() && c_files.is_empty() && unopened.is_empty())
        .then(|| passed_over.into_iter().chain(other_files).filter(is_other).collect())
}

fn search(entries: &[Entry]) -> Result<Finder, Unreadable> {
    let mut finder = Finder {
        budget: ReadBudget::for_submission(),
        steps: BTreeMap::new(),
        c_files: BTreeMap::new(),
        readmes: Vec::new(),
        unopened: Vec::new(),
        other_files: Vec::new(),
        passed_over: Vec::new(),
    };
    for entry in entries {
        finder.visit(entry, InnerPath::default().child(&entry.name))?;
    }
    Ok(finder)
}

struct Finder {
    budget: ReadBudget,
    steps: BTreeMap<u8, Vec<Candidate<Sources>>>,
    c_files: BTreeMap<String, Vec<Candidate<String>>>,
    readmes: Vec<Candidate<File>>,
    /// Archives that failed. They matter unless steps lie unpacked beside them.
    unopened: Vec<Candidate<Unreadable>>,
    other_files: Vec<String>,
    /// What a student might expect to count, each with the reason why it does not.
    passed_over: Vec<String>,
}

impl Finder {
    fn visit(&mut self, entry: &Entry, mut place: InnerPath) -> Result<(), Unreadable> {
        let name = entry.name.as_str();
        match &entry.node {
            Node::Link => self.pass_over_link(&place),
            Node::File(file) if names::is_c(name) => {
                let content = self.source(file, &place)?;
                self.c_files
                    .entry(names::c_file_name(names::without_txt(name)))
                    .or_default()
                    .push(Candidate { place, content });
            }
            Node::File(file) if entry.is_archive() => {
                place.archives.push(place.path.clone());
                let opened = limits::check_archive_nesting(place.archives.len(), &place.path)
                    .and_then(|()| archive::open(file, &place.path, &self.budget));
                match opened {
                    Ok(folder) => {
                        self.folder(names::without_archive_ending(name), &folder, &place)?
                    }
                    Err(content) => self.unopened.push(Candidate { place, content }),
                }
            }
            Node::File(file) => {
                let format =
                    entry.format().map_err(|error| Unreadable::from_io(&place.path, error));
                self.other_files.push(match format {
                    Ok(Format::Pdf) => format!("{} (a PDF)", place.path),
                    Ok(_) => place.path.clone(),
                    Err(cause) => format!("{} ({cause})", place.path),
                });
                if names::is_readme(name) {
                    self.readmes.push(Candidate { place, content: file.clone() });
                }
            }
            folder => {
                place.in_exercises |= entry.is_exercises();
                self.folder(name, folder, &place)?;
            }
        }
        Ok(())
    }

    fn folder(&mut self, name: &str, folder: &Node, place: &InnerPath) -> Result<(), Unreadable> {
        let children = self.children(folder, place)?;
        if let Some(number) = names::step_number(name)
            && children.iter().any(Entry::is_src)
        {
            for src in children.iter().filter(|child| child.is_src()) {
                self.step(number, src, place.child(&src.name))?;
            }
            return Ok(());
        }
        let has_exercises = children.iter().any(Entry::is_exercises);
        let is_workspace = children.iter().any(|c| c.name.eq_ignore_ascii_case("Cargo.toml"));
        for child in &children {
            let place = place.child(&child.name);
            // The course's tools hold stubs and sample answers in folders named like steps.
            let is_tools = is_workspace && child.name.eq_ignore_ascii_case("grader");
            if child.node.is_folder() && (is_tools || names::is_never_graded(&child.name)) {
                self.other_files.push(format!("{}/ (never graded)", place.path));
            } else if !has_exercises || child.is_exercises() || child.is_c_file() {
                if names::step_number(name).is_some() && names::is_rust(&child.name) {
                    self.passed_over.push(format!("{} (not in a src folder)", place.path));
                }
                self.visit(child, place)?;
            } else if child.is_step() || names::has_archive_ending(&child.name) {
                self.passed_over.push(format!("{} (exercises/ counts instead)", place.path));
            }
        }
        Ok(())
    }

    fn step(&mut self, number: u8, src: &Entry, place: InnerPath) -> Result<(), Unreadable> {
        let mut sources = Sources::new();
        self.collect_sources(&src.node, &place, "", &mut sources)?;
        if sources.is_empty() {
            self.passed_over.push(format!("{} (no .rs file in it)", place.path));
        } else {
            let content = module_case::respell(sources);
            self.steps.entry(number).or_default().push(Candidate { place, content });
        }
        Ok(())
    }

    fn collect_sources(
        &mut self,
        folder: &Node,
        place: &InnerPath,
        prefix: &str,
        sources: &mut Sources,
    ) -> Result<(), Unreadable> {
        for Entry { name, node } in self.children(folder, place)? {
            let place = place.child(&name);
            match &node {
                Node::Link => self.pass_over_link(&place),
                Node::File(_) if !names::is_rust(&name) => {}
                _ if !names::is_portable(&name) => {
                    self.passed_over.push(format!("{} (not a usable file name)", place.path));
                }
                Node::File(file) => {
                    sources.insert(format!("{prefix}{name}"), self.source(file, &place)?);
                }
                _ => self.collect_sources(&node, &place, &format!("{prefix}{name}/"), sources)?,
            }
        }
        Ok(())
    }

    fn children(&self, folder: &Node, place: &InnerPath) -> Result<Vec<Entry>, Unreadable> {
        limits::check_folder_nesting(place.depth, &place.path)?;
        let mut children = folder.children().map_err(|e| Unreadable::from_io(&place.path, e))?;
        children.retain(|child| !names::is_hidden(&child.name));
        self.budget.visited.spend(children.len() as u64, &place.path)?;
        Ok(children)
    }

    fn source(&self, file: &File, place: &InnerPath) -> Result<String, Unreadable> {
        self.budget.sources.spend(file.size, &place.path)?;
        file.text(file.size + 1, &place.path)
    }

    fn pass_over_link(&mut self, place: &InnerPath) {
        self.passed_over.push(format!("{} (links are not followed)", place.path));
    }

    fn finish(mut self) -> Result<Submission, Unreadable> {
        for Candidate { place, content: cause } in std::mem::take(&mut self.unopened) {
            if !self.steps.values().flatten().any(|step| place.is_packed_beside(&step.place)) {
                return Err(cause);
            }
            self.passed_over.push(format!("{} ({cause})", place.path));
        }
        if self.steps.is_empty() && self.c_files.is_empty() {
            self.passed_over.append(&mut self.other_files);
            let holds = match self.passed_over.as_slice() {
                [] => "it is empty".to_owned(),
                files => {
                    format!("no stepN-name/src folder or C file, only {}", names::some_of(files))
                }
            };
            return Err(Unreadable::NoSources { holds });
        }

        let mut submission = Submission { readme: self.readme(), ..Submission::default() };
        let mut outranked = Vec::new();
        for (number, candidates) in self.steps {
            let (sources, beaten) = choose(&format!("step {number}"), candidates)?;
            submission.steps.insert(number, sources);
            outranked.extend(beaten);
        }
        for (name, candidates) in self.c_files {
            match choose(&name, candidates) {
                Ok((text, beaten)) => {
                    submission.c_files.insert(name, text);
                    outranked.extend(beaten);
                }
                Err(cause) if submission.steps.is_empty() => return Err(cause),
                Err(cause) => self.passed_over.push(format!("{name} ({cause})")),
            }
        }
        for (label, paths) in
            [("not read", self.passed_over), ("other copies not graded", outranked)]
        {
            if !paths.is_empty() {
                submission.notes.push(format!("{label}: {}", names::some_of(&paths)));
            }
        }
        Ok(submission)
    }

    fn readme(&self) -> Option<String> {
        let Candidate { place, content } =
            self.readmes.iter().min_by_key(|c| (!c.place.in_exercises, c.place.depth))?;
        let text = content.text(limits::TEXT_BYTES, &place.path).ok();
        let plain = text.filter(|text| !text.contains('\0') && !text.starts_with("%PDF"));
        Some(plain.unwrap_or_else(|| format!("({} is not plain text.)", place.path)))
    }
}
