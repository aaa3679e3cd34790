//! `queens restore`: an earlier version of a step, from those that were kept.

use anyhow::{Context, Result};
use queens_checks::report::{Page, Tone};
use queens_checks::step::Step;
use queens_checks::text::counted;
use queens_checks::versions::{self, Version};

use crate::console;
use crate::replace::{Replacement, check_paths};
use crate::workspace::Workspace;

/// More versions than this are listed only if they did best.
const MOST_LISTED: usize = 15;

pub fn run(step: Option<&'static Step>, version: Option<u32>, yes: bool, all: bool) -> Result<()> {
    let workspace = Workspace::find()?;
    let Some(step) = step else { return every_step(&workspace, yes) };
    let (kept, present) = (workspace.course.versions(step).all(), workspace.course.sources(step)?);
    let latest = kept.iter().rfind(|version| version.sources != present);
    let Some(latest) = latest else {
        return say(&format!(
            "No other version of step {} is kept. One is kept each time that it is checked.",
            step.number
        ));
    };
    let typed = match version.or(yes.then_some(latest.number)) {
        Some(number) => number.to_string(),
        None => {
            let best =
                kept.iter().max_by_key(|version| version.checks.0).map(|version| version.number);
            let mut page = console::paragraph(
                Tone::Prose,
                &format!("{} has {}:", step.heading(), counted(kept.len(), "version")),
            );
            for (index, version) in kept.iter().enumerate() {
                if all || index + MOST_LISTED >= kept.len() || Some(version.number) == best {
                    let now = if version.sources == present { " (what you have now)" } else { "" };
                    page.labelled(
                        Tone::Prose,
                        &format!("{:>5}  ", version.number),
                        &(described(version) + now),
                    );
                }
            }
            if !all && kept.len() > MOST_LISTED {
                page.say(
                    Tone::Prose,
                    "These are the latest and the best. Add --all for the others.",
                );
            }
            console::print(&page)?;
            console::ask("Which number do you want back (Enter for none)?")?.unwrap_or_default()
        }
    };
    if typed.is_empty() {
        return say(&format!(
            "Nothing was changed. To bring one back, run `cargo queens restore {} {}`.",
            step.number, latest.number
        ));
    }
    let chosen = kept.iter().find(|version| version.number.to_string() == typed);
    bring_back(
        &workspace,
        step,
        chosen.with_context(|| format!("step {} has no version {typed:?}", step.number))?,
    )
}

fn every_step(workspace: &Workspace, yes: bool) -> Result<()> {
    let (mut page, mut lost) = (Page::default(), Vec::new());
    for step in workspace.steps() {
        let mut kept = workspace.course.versions(step).all();
        let count = counted(kept.len(), "version");
        let Some(latest) = kept.pop() else { continue };
        page.labelled(
            Tone::Prose,
            "  ",
            &format!("{}: {count}. The latest: {}.", step.heading(), described(&latest)),
        );
        lost.extend(step.unstarted(&workspace.course.sources(step)?).map(|_| (step, latest)));
    }
    if page == Page::default() {
        return say("No version is kept yet. One is kept each time that a step is checked.");
    }
    console::print(&page)?;
    let advice = "To choose a version of one step, add its number, as in `cargo queens restore 2`.";
    let numbers = Vec::from_iter(lost.iter().map(|(step, _)| step.number.to_string())).join(", ");
    if !lost.is_empty() {
        say(&format!("None of your code is in these steps now: {numbers}."))?;
    }
    if lost.is_empty() || !(yes || console::confirm("Bring back the latest version of each?")?) {
        return say(&format!("Nothing was changed. {advice}"));
    }
    lost.iter().try_for_each(|(step, version)| bring_back(workspace, step, version))
}

fn bring_back(workspace: &Workspace, step: &'static Step, version: &Version) -> Result<()> {
    let files =
        version.sources.iter().map(|(path, text)| (format!("src/{path}"), text.clone().into()));
    let files = files.collect();
    check_paths(&files).with_context(|| format!("version {} is damaged", version.number))?;
    Replacement::plan(workspace, Some(step), files)?.carry_out(workspace)?;
    let text = format!("{} is back at version {}.", step.heading(), version.number);
    Ok(console::print(&console::paragraph(Tone::Good, &text))?)
}

fn described(Version { time, checks: (passed, all), sources, .. }: &Version) -> String {
    let minutes = versions::seconds_now().saturating_sub(*time) / 60;
    let age = match minutes {
        0 => "just now".into(),
        1..120 => counted(minutes, "minute") + " ago",
        120..2880 => counted(minutes / 60, "hour") + " ago",
        _ => counted(minutes / 1440, "day") + " ago",
    };
    let checks =
        if *all == 0 { "not checked".into() } else { format!("passed {passed} of {all} checks") };
    format!(
        "{age}, {checks}, {}",
        counted(sources.values().map(|text| text.lines().count()).sum::<usize>(), "line")
    )
}

fn say(text: &str) -> Result<()> {
    Ok(console::print(&console::paragraph(Tone::Prose, text))?)
}
