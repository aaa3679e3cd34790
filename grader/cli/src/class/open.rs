//! Putting a class together from a command line and from what its folder remembers.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use queens_checks::text::counted;

use super::added::{self, Addition};
use super::changes::LastRun;
use super::digests;
use super::memory::{Memory, Typed};
use super::state::Class;
use crate::assignment::Assignment;
use crate::c_assignment::CAssignment;
use crate::gradebook::worksheet::{self, Times};
use crate::intake::{self, Roster, some_of};
use crate::marks;
use crate::out_folder::OutFolder;
use crate::parallel;
use crate::rubric::Rubric;
use crate::rust_assignment::RustAssignment;
use crate::work_folder::check_temporary_folder;

const OTHER_INPUTS: &str = "For one more submission, use `queens-grader add FILE --student ID`. For one more \
    download, name all the inputs, as in `grade first.zip second.zip`.\nFor another class, choose another --out.";
const LOST_ROWS: &str =
    "They were in the class by a same_as row, which no sheet in marks/ has now. Put it back.";

/// Whatever is left out is as the folder remembers it.
#[derive(Default)]
pub struct Request {
    pub folder: PathBuf,
    pub inputs: Vec<PathBuf>,
    pub rubric: Option<PathBuf>,
    pub assignment: Option<&'static dyn Assignment>,
    pub addition: Option<Addition>,
    /// Whether students of the last run may be dropped.
    pub replace: bool,
}

pub fn assignment_called(name: &str) -> &'static dyn Assignment {
    if name.eq_ignore_ascii_case(CAssignment.name()) { &CAssignment } else { &RustAssignment }
}

impl Class {
    /// Reads all but the submissions, and writes nothing.
    pub fn open(request: Request) -> Result<Class> {
        let Request { folder, inputs, rubric, assignment, mut addition, replace } = request;
        check_temporary_folder()?;
        let typed = Typed::here(inputs, &folder)?;
        let given = (!typed.paths.is_empty()).then(|| list(&typed, &folder)).transpose()?;
        let given = match given {
            // A student could have put anything there.
            Some((roster, _)) if roster.holds(&intake::resolve(&folder)) => {
                let assignment = assignment.unwrap_or(&RustAssignment);
                let rubric = Rubric::load(assignment, rubric.as_deref())?;
                // It may as well be a real class, which happens to lie among the files.
                if let (false, Ok(Some(last))) = (replace, LastRun::read(&folder)) {
                    refuse_drops(&last.dropped(roster.students(), true), &folder, OTHER_INPUTS)?;
                }
                let mut class = Class::for_one_run(folder, assignment, rubric, roster);
                class.warnings.push("The results lie inside the submission, so no marks or earlier settings are read from there.".into());
                return class.checked();
            }
            given => given,
        };
        OutFolder::check(&folder)?;
        let remembered = Memory::read(&folder)?;
        let is_new = remembered.is_none();
        ensure!(
            given.is_some() || !is_new,
            "{} remembers no class. Begin with `queens-grader grade DOWNLOAD --rubric FILE`, or name the class with --out",
            folder.display()
        );
        let mut memory = remembered.unwrap_or_default();
        let said = |is_given: bool| if is_given { "" } else { " (remembered)" };
        let (inputs_said, rubric_said) = (said(given.is_some()), said(rubric.is_some()));
        let (roster, times) = match given {
            Some(listed) => {
                memory.inputs = typed;
                listed
            }
            None => list(&memory.inputs, &folder).context("the inputs that this class remembers cannot be read. If they have moved, name them again")?,
        };
        if let Some(rubric) = rubric {
            memory.rubric = Typed::here(vec![rubric], &folder)?;
        }
        let assignment = assignment.unwrap_or(assignment_called(&memory.assignment));
        memory.assignment = assignment.name().into();
        let rubric = load_rubric(&memory, &folder)?;
        memory.digests = [digests::of_rubric(&memory, &folder), digests::of_folder(&folder)?];

        let mut class =
            Class { times, ..Class::for_one_run(folder.clone(), assignment, rubric, roster) };
        let names = |paths: &[PathBuf]| {
            some_of(&Vec::from_iter(paths.iter().map(|path| path.display().to_string())))
        };
        class.used.push(("Inputs:", names(&memory.inputs.full_paths(&folder)) + inputs_said));
        class.used.push((
            "Rubric:",
            match &memory.rubric.full_paths(&folder)[..] {
                [] => "none, so the defaults".into(),
                paths => names(paths) + rubric_said,
            },
        ));

        let (kept, zone) = (added::folders(&folder), class.rubric.zone());
        for folder in &kept {
            Addition::read(folder)?.enrol(&mut class.roster, &zone, |_| Ok(()))?;
        }
        if let Some(addition) = &mut addition {
            let is_new = addition.enrol(&mut class.roster, &zone, |it| assignment.can_grade(it))?;
            class.warnings.extend(
                is_new.then(|| "Nobody in the class had that id, so this is a new student.".into()),
            );
        }
        class.last_run = match LastRun::read(&folder) {
            Err(_) if replace => None,
            read => read.context(
                "cannot tell who was in the class. To grade it all the same, add --replace",
            )?,
        };
        class.roster.former = class.last_run.as_ref().map(LastRun::ids).unwrap_or_default();
        if let Some(last) = class.last_run.as_ref().filter(|_| !replace) {
            // Before the sheets, whose rows for the lost students would hide the cause.
            refuse_drops(&last.dropped(class.roster.students(), false), &folder, OTHER_INPUTS)?;
            class.refuse_defaults(is_new && memory.rubric.paths.is_empty())?;
        }
        let (sheets, rubric) = (marks::files(&folder)?, &class.rubric);
        class.marks = marks::read(
            &sheets,
            (&rubric.manual(), rubric.max()),
            &mut class.roster,
            &mut class.warnings,
        )?;
        let others =
            [("Added:", kept), ("Marks:", sheets)].into_iter().filter(|it| !it.1.is_empty());
        class.used.extend(others.map(|(label, paths)| (label, names(&paths))));

        if let Some(last) = class.last_run.as_ref().filter(|_| !replace) {
            refuse_drops(&last.dropped(class.roster.students(), true), &folder, LOST_ROWS)?;
            class.refuse_lost_scores(last)?;
        }
        Class { memory: Some(memory.into()), addition, ..class }.checked()
    }

    /// Makes a class that was graded from a private copy of `inputs` open as one graded from them.
    pub fn remember_as(&mut self, inputs: PathBuf) -> Result<()> {
        let memory = Memory {
            assignment: self.assignment.name().into(),
            inputs: Typed::here(vec![inputs], &self.folder)?,
            ..Memory::default()
        };
        self.memory = Some(memory.into());
        Ok(())
    }

    /// Refuses a class that its rubric cannot be applied to.
    pub fn checked(mut self) -> Result<Class> {
        self.warnings.extend(self.rubric.warnings_for(self.roster.students())?);
        self.warnings
            .extend(self.roster.ignored.iter().map(|name| format!("Not a submission: {name}")));
        Ok(self)
    }

    fn refuse_lost_scores(&self, last: &LastRun) -> Result<()> {
        let graded = last.graded();
        let students = self.roster.students();
        let why_lost = |index: usize| {
            let student = &students[index];
            graded.get(&student.id)?;
            let read = self.roster.read(index).map_err(|cause| cause.to_string());
            let cause = read.and_then(|it| self.assignment.can_grade(&it)).err()?;
            Some(format!("{} ({cause})", student.id))
        };
        let lost =
            Vec::from_iter(parallel::map(None, students.len(), why_lost).into_iter().flatten());
        ensure!(
            lost.is_empty(),
            "this would take away the score of {} in {}: {}.\n\
             To keep the earlier work, name both downloads, as in `grade first.zip second.zip`. \
             To go on without it, add --replace.",
            counted(lost.len(), "student"),
            self.folder.display(),
            some_of(&lost)
        );
        Ok(())
    }

    fn refuse_defaults(&self, has_no_rubric: bool) -> Result<()> {
        ensure!(
            !has_no_rubric
                || !self
                    .last_run
                    .as_ref()
                    .is_some_and(|it| it.shows_a_rubric(self.rubric.scheme())),
            "{} was graded with a rubric or an assignment that it does not remember. Name them with \
             --rubric and --assignment, or add --replace for the defaults",
            self.folder.display()
        );
        Ok(())
    }
}

fn refuse_drops(dropped: &[String], class: &Path, advice: &str) -> Result<()> {
    ensure!(
        dropped.is_empty(),
        "this would drop {} from {}: {}.\n{advice} To drop them, add --replace.",
        counted(dropped.len(), "student"),
        class.display(),
        some_of(dropped)
    );
    Ok(())
}

/// The students in the inputs, and their times from any Moodle worksheet among those.
fn list(inputs: &Typed, class: &Path) -> Result<(Roster, Times)> {
    let from = inputs.folder(class);
    let (mut worksheets, mut downloads) = (Vec::new(), Vec::new());
    for path in &inputs.paths {
        match worksheet::open(&from.join(path)) {
            Some(worksheet) => worksheets.push(worksheet),
            None => downloads.push(path.clone()),
        }
    }
    ensure!(!downloads.is_empty(), "a worksheet holds no submissions: name the download too");
    let roster = intake::list(&from, &downloads, class)?;
    let students = Vec::from_iter(roster.students());
    let times = worksheets.iter().flat_map(|it| worksheet::times(it, &students)).collect();
    Ok((roster, times))
}

fn load_rubric(memory: &Memory, class: &Path) -> Result<Rubric> {
    let path = memory.rubric.full_paths(class).pop();
    if let Some(path) = path.as_ref().filter(|path| !path.exists()) {
        bail!(
            "cannot read the rubric {}: there is no such file. Name it with `grade --rubric`",
            path.display()
        );
    }
    Rubric::load(assignment_called(&memory.assignment), path.as_deref())
}

/// Nothing for a folder that remembers no class.
pub fn remembered_rubric(class: &Path) -> Result<Option<Rubric>> {
    Memory::read(class)?.map(|memory| load_rubric(&memory, class)).transpose()
}
