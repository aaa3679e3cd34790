//! `queens submit`: the student's work in one file, and what it earns so far.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

use anyhow::{Context, Result};
use queens_checks::course::StepStatus;
use queens_checks::report::{Page, Tone};
use queens_checks::step::Step;
use queens_checks::steps::STEPS;
use queens_runner::write_atomically;

use crate::console;
use crate::progress::{self, Badge};
use crate::workspace::Workspace;

const ARCHIVE: &str = "PA0.tar";

/// Each file's path in the archive, and its bytes as they were saved.
type Files = BTreeMap<String, Vec<u8>>;

/// Packs first: work that cannot be checked here can still be handed in.
pub fn run() -> Result<()> {
    let workspace = Workspace::find()?;
    let mut files = readmes(&workspace.course.exercises).context("your README cannot be read")?;
    let has_readme = !files.is_empty();
    for step in STEPS {
        let unreadable = || format!("a file in {} cannot be read", step.source_folder());
        files.extend(sources(&workspace, step).with_context(unreadable)?);
    }
    let archive = workspace.root.join(ARCHIVE);
    pack(&files)
        .and_then(|tar| write_atomically(&archive, &tar))
        .with_context(|| format!("{} could not be written", archive.display()))?;

    let mut page = match workspace.check(&workspace.steps()) {
        Ok(statuses) => score_page(&workspace, statuses),
        Err(error) => console::trouble("There is no score to show.", &error),
    };
    if !has_readme {
        page.gap();
        let text = "Warning: your README is missing or empty. Write your name and a few words \
                    about your work in exercises/README.md, then submit again.";
        page.say(Tone::Bad, text);
    }
    page.gap();
    page.say(Tone::Good, "Your work is packed. Nothing has been sent: hand in this file yourself.");
    page.quote(&archive.to_string_lossy());
    Ok(console::print(&page)?)
}

/// The score, and the steps that it may be unfair to. Extras that were never begun are left out.
fn score_page(workspace: &Workspace, mut statuses: Vec<StepStatus>) -> Page {
    let scheme = workspace.scheme();
    statuses.retain(|StepStatus { step, judgement, .. }| {
        judgement.is_begun() || !scheme.worth(*step).bonus
    });
    let mut page = progress::table(&statuses, scheme);
    let mut held_up: BTreeMap<u8, Vec<String>> = BTreeMap::new();
    for status in &statuses {
        if let Badge::Waits(earlier) = Badge::of(status, scheme) {
            held_up.entry(earlier).or_default().push(format!("step {}", status.step.number));
        }
    }
    for (earlier, later) in held_up {
        page.gap();
        let text = format!(
            "Not judged in full until step {earlier} passes: {}. The grader also tries a later \
             step on a working step {earlier}, so it may earn more there.",
            later.join(", ")
        );
        page.say(Tone::Prose, &text);
    }
    page
}

fn sources(workspace: &Workspace, step: &Step) -> io::Result<Files> {
    let read = |path| {
        let path = format!("{}/src/{path}", step.name);
        fs::read(workspace.course.exercises.join(&path)).map(|bytes| (path, bytes))
    };
    workspace.course.sources(step)?.into_keys().map(read).collect()
}

/// `README` in any letter case and with any ending, unless it is empty or an editor's backup.
fn readmes(exercises: &Path) -> io::Result<Files> {
    let mut files = Files::new();
    for entry in fs::read_dir(exercises)? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let is_readme =
            name.split('.').next().is_some_and(|stem| stem.eq_ignore_ascii_case("readme"));
        if is_readme && !name.ends_with('~') && !name.ends_with(".bak") && path.is_file() {
            files.insert(name, fs::read(path)?);
        }
    }
    files.retain(|_, bytes| !bytes.trim_ascii().is_empty());
    Ok(files)
}

/// The same files always give the same bytes: no time or owner of this machine goes in.
fn pack(files: &Files) -> io::Result<Vec<u8>> {
    /// The start of the year 2000. Some tools complain of a time of 0.
    const MODIFIED: u64 = 946_684_800;
    let mut tar = tar::Builder::new(Vec::new());
    for (name, bytes) in files {
        let mut header = tar::Header::new_gnu();
        header.set_entry_type(tar::EntryType::Regular);
        header.set_size(bytes.len() as u64);
        header.set_mode(0o644);
        header.set_uid(0);
        header.set_gid(0);
        header.set_mtime(MODIFIED);
        tar.append_data(&mut header, name, bytes.as_slice())?;
    }
    tar.into_inner()
}
