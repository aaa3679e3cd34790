//! `queens import`: the student's work, from another copy of the course or from an archive.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use queens_checks::course::{Course, as_source};
use queens_checks::report::{Page, Tone};
use queens_checks::step::Step;
use queens_checks::steps::{self, STEPS};

use crate::replace::{Files, Replacement};
use crate::workspace::Workspace;
use crate::{archive, console};

pub fn run(path: PathBuf, yes: bool) -> Result<()> {
    let workspace = Workspace::find()?;
    let files =
        work_at(&path, &workspace).with_context(|| format!("cannot import {}", path.display()))?;
    let begun = steps::kept(workspace.scheme())
        .filter(|step| step.unstarted(&archive::sources_of(&files, step)).is_none());
    let mut parts: Vec<_> =
        begun.map(|step| (step.heading(), Some(step), archive::below(&files, step))).collect();
    ensure!(
        !parts.is_empty(),
        "no step is begun in {}, so there is nothing to import",
        path.display()
    );
    parts.push((
        "Your README".into(),
        None,
        files.into_iter().filter(|(path, _)| !path.contains('/')).collect(),
    ));

    let (mut page, mut replacements) = (Page::default(), Vec::new());
    for (name, step, files) in parts {
        let replacement = Replacement::plan(&workspace, step, files)?;
        let has_work = match step {
            Some(step) => step.unstarted(&workspace.course.sources(step)?).is_none(),
            None => !replacement.to_move.is_empty(),
        };
        if !replacement.is_needless() {
            let fate = if has_work {
                ", in place of what you have here, which moves to a backup"
            } else {
                ""
            };
            page.labelled(Tone::Prose, "  ", &(name + fate));
            replacements.push(replacement);
        }
    }
    let say = |tone, text: &str| Ok(console::print(&console::paragraph(tone, text))?);
    if replacements.is_empty() {
        return say(Tone::Prose, "You have all of that work here already.");
    }
    say(Tone::Prose, &format!("From {} come:", path.display()))?;
    console::print(&page)?;
    if !yes && !console::confirm("Import them?")? {
        return say(Tone::Prose, "Nothing was changed.");
    }
    replacements.into_iter().try_for_each(|replacement| replacement.carry_out(&workspace))?;
    say(Tone::Good, "Your work is here. To see where you stand, run `cargo queens check`.")
}

fn work_at(path: &Path, workspace: &Workspace) -> Result<Files> {
    if !path.metadata()?.is_dir() {
        return archive::unpack(path);
    }
    // Unpacking a zip often makes a folder in a folder.
    let inner = fs::read_dir(path)?.flatten().map(|entry| entry.path().join("exercises"));
    let holds_steps = |folder: &PathBuf| STEPS.iter().any(|step| folder.join(step.name).is_dir());
    let mut found: Vec<PathBuf> =
        [path.join("exercises"), path.into()].into_iter().filter(holds_steps).take(1).collect();
    if found.is_empty() {
        found = inner.filter(holds_steps).collect();
    }
    ensure!(found.len() < 2, "it holds several copies of the course. Name one of them");
    let exercises = found
        .pop()
        .context("it has no `exercises` folder. Name the course's top folder, or an archive that `submit` wrote")?;
    let course = Course { exercises, scheme: workspace.scheme().clone() };
    let mut files = archive::work_in(&course)?;
    for step in STEPS {
        files.extend(own_tests(&course, step)?);
    }
    Ok(files)
}

/// The student's tests and example programs. The given tests come along only if they added to them.
fn own_tests(course: &Course, step: &Step) -> Result<Files> {
    let mut files = Files::new();
    for kind in ["tests", "examples"] {
        for entry in fs::read_dir(course.exercises.join(step.name).join(kind)).into_iter().flatten()
        {
            let (path, starter) = (entry?.path(), step.starter(&course.scheme));
            let inner =
                format!("{kind}/{}", path.file_name().unwrap_or_default().to_string_lossy());
            if !inner.ends_with(".rs") || !path.is_file() {
                continue;
            }
            let bytes = fs::read(path)?;
            let given =
                starter.iter().find(|(given, _)| *given == inner).map_or("", |(_, text)| text);
            let is_new = |line: &str| line.contains("fn ") && !given.contains(line.trim());
            let text = as_source(&bytes);
            // An earlier handout's `tests/checks.rs` is ours, and would not compile here.
            if text.lines().any(is_new) && !text.contains("queens_checks::") {
                files.insert(format!("{}/{inner}", step.name), bytes);
            }
        }
    }
    Ok(files)
}
