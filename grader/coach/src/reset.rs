//! `queens reset`: a step as it was handed out, with the student's files moved to a backup.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result};
use queens_checks::report::{Page, Tone};
use queens_checks::step::Step;

use crate::workspace::{STATE_FOLDER, StepArg, Workspace};
use crate::{console, hint};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    which: StepArg,
    /// Do not ask first
    #[arg(long, short)]
    yes: bool,
}

pub fn run(args: Args) -> Result<()> {
    let workspace = Workspace::find()?;
    let step = workspace.step(args.which.step)?;
    let folder = workspace.course.exercises.join(step.name);
    let say = |tone, text: String| Ok(console::print(&console::paragraph(tone, &text))?);

    let differs = |(path, text): &(&str, String)| {
        !fs::read(folder.join(path)).is_ok_and(|bytes| bytes == text.as_bytes())
    };
    let to_write: Vec<_> = step.starter().into_iter().filter(differs).collect();
    let mut to_move: Vec<PathBuf> = to_write.iter().map(|(path, _)| path.into()).collect();
    to_move.retain(|path| folder.join(path).symlink_metadata().is_ok());
    to_move.extend(added_sources(step, &folder).context("the step's src folder cannot be read")?);
    to_move.sort();
    if to_write.is_empty() && to_move.is_empty() {
        return say(Tone::Prose, format!("{} is already as it was handed out.", step.heading()));
    }
    if !args.yes {
        console::print(&plan(step, &to_move))?;
        if !console::confirm(&format!("Reset step {}?", step.number))? {
            return say(Tone::Prose, "Nothing was changed.".into());
        }
    }

    if !to_move.is_empty() {
        let backup = new_backup_folder(&workspace, step).context("no backup could be made")?;
        let shown = backup.strip_prefix(&workspace.root).unwrap_or(&backup).display();
        for path in &to_move {
            // Moved whole, so that a link is never written through.
            with_folder(&backup.join(path), |kept| fs::rename(folder.join(path), kept))
                .with_context(|| format!("{} could not be moved to {shown}", path.display()))?;
        }
        say(Tone::Prose, format!("Your files are kept in {shown}"))?;
    }
    for (path, text) in to_write {
        with_folder(&folder.join(path), |file| fs::write(file, text))
            .with_context(|| format!("exercises/{}/{path} could not be written", step.name))?;
    }
    hint::forget(&workspace, step);
    say(Tone::Good, format!("{} is as it was handed out.", step.heading()))
}

fn plan(step: &Step, to_move: &[PathBuf]) -> Page {
    let text = format!("This puts {} back as it was handed out.", step.heading());
    let mut page = console::paragraph(Tone::Prose, &text);
    if !to_move.is_empty() {
        page.say(Tone::Prose, &format!("These move from exercises/{} to a backup:", step.name));
        to_move.iter().for_each(|path| page.quote(&path.to_string_lossy()));
    }
    page
}

/// The files and folders that the student added to `src/`. An editor's hidden ones stay.
fn added_sources(step: &Step, folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut added = Vec::new();
    if folder.join("src").is_dir() {
        for entry in fs::read_dir(folder.join("src"))? {
            let name = entry?.file_name();
            let path = Path::new("src").join(&name);
            let is_given =
                step.starter().iter().any(|(given, _)| Path::new(given).starts_with(&path));
            if !is_given && !name.to_string_lossy().starts_with('.') {
                added.push(path);
            }
        }
    }
    Ok(added)
}

/// A folder that did not exist before, so that no backup ever replaces another.
fn new_backup_folder(workspace: &Workspace, step: &Step) -> io::Result<PathBuf> {
    let backups = workspace.root.join(STATE_FOLDER).join("backups");
    fs::create_dir_all(&backups)?;
    let mut number = 1;
    loop {
        let folder = backups.join(format!("{}-{number}", step.name));
        match fs::create_dir(&folder) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            created => return created.map(|()| folder),
        }
    }
}

fn with_folder(file: &Path, make: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<()> {
    fs::create_dir_all(file.parent().unwrap_or(file))?;
    make(file)
}
