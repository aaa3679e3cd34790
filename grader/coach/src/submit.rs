//! `queens submit`: the student's work in one file, and what it earns so far.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fs, io};

use anyhow::{Context, Result};
use queens_checks::course::StepStatus;
use queens_checks::points::Points;
use queens_checks::report::{Page, Tone};
use queens_checks::versions::STATE_FOLDER;
use queens_runner::write_atomically;

use crate::progress::{self, Badge};
use crate::workspace::Workspace;
use crate::{archive, console};

/// Packs first: work that cannot be checked here can still be handed in.
pub fn run() -> Result<()> {
    let workspace = Workspace::find()?;
    let name = &workspace.scheme().archive;
    let files = archive::work_in(&workspace.course)?;
    let has_readme = files.keys().any(|path| !path.contains('/'));
    let (archive, tar) = (workspace.root.join(name), archive::pack(&files)?);
    let earlier = keep_earlier(&workspace, &archive, &tar).with_context(|| {
        format!("the {name} that is there could not be kept, so it was left alone")
    })?;
    write_atomically(&archive, &tar)
        .with_context(|| format!("{} could not be written", archive.display()))?;

    let statuses = workspace.check(&workspace.steps());
    let score =
        statuses.as_ref().ok().map(|statuses| progress::score(statuses, workspace.scheme()));
    let mut page = match statuses {
        Ok(statuses) => score_page(&workspace, statuses),
        Err(error) => console::trouble("There is no score to show.", &error),
    };
    if let Some(earlier) = earlier {
        let shown = workspace.shown(&earlier);
        page.gap();
        match score.and_then(|now| Some((score_of(&workspace, &earlier)?, now))) {
            Some((before, now)) if now < before => {
                page.say(Tone::Bad, &format!(
                    "Warning: your score has dropped from {before} to {now} points since you last packed your work. \
                     That {name} is kept. To go back to it, run this, and submit again:"
                ));
                let depth = env::current_dir()?
                    .strip_prefix(&workspace.root)
                    .map_or(0, |it| it.iter().count());
                let path = "../".repeat(depth) + &shown.replace('\\', "/");
                page.quote(&format!("cargo queens import \"{path}\""));
            }
            _ => page.say(Tone::Prose, &format!("Your last {name} is kept as {shown}")),
        }
    }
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

/// Copies the archive that is about to be replaced, unless the new one is the same.
fn keep_earlier(workspace: &Workspace, archive: &Path, new: &[u8]) -> io::Result<Option<PathBuf>> {
    let Some(old) =
        archive.is_file().then(|| fs::read(archive)).transpose()?.filter(|old| old != new)
    else {
        return Ok(None);
    };
    let stem = workspace.scheme().archive.trim_end_matches(".tar");
    let mut names =
        (1..).map(|number| workspace.root.join(STATE_FOLDER).join(format!("{stem}-{number}.tar")));
    let kept = names.find(|name| name.symlink_metadata().is_err()).expect("a name is free");
    write_atomically(&kept, &old).map(|()| Some(kept))
}

fn score_of(workspace: &Workspace, archive: &Path) -> Option<Points> {
    let files = archive::unpack(archive).ok()?;
    let sources =
        workspace.steps().into_iter().map(|step| (step.number, archive::sources_of(&files, step)));
    let sources = queens_checks::steps::with_dropped_empty(sources.collect(), workspace.scheme());
    let rustc = workspace.rustc(&Arc::default()).ok()?;
    let statuses = workspace.course.judge(&rustc, &workspace.steps(), &sources).ok()?;
    Some(progress::score(&statuses, workspace.scheme()))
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
