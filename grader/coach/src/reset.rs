//! `queens reset`: a step as it was handed out, with the student's files moved to a backup.

use std::path::PathBuf;

use anyhow::Result;
use queens_checks::report::{Page, Tone};
use queens_checks::step::Step;

use crate::replace::Replacement;
use crate::workspace::Workspace;
use crate::{console, hint};

pub fn run(step: Option<&'static Step>, yes: bool) -> Result<()> {
    let workspace = Workspace::find()?;
    let step = workspace.step(step)?;
    let say = |tone, text: String| Ok(console::print(&console::paragraph(tone, &text))?);

    let starter = step.starter(workspace.scheme()).map(|(path, text)| (path.into(), text.into()));
    let replacement = Replacement::plan(&workspace, Some(step), starter.into())?;
    if replacement.is_needless() {
        return say(Tone::Prose, format!("{} is already as it was handed out.", step.heading()));
    }
    if !yes {
        console::print(&plan(step, &replacement.to_move))?;
        if !console::confirm(&format!("Reset step {}?", step.number))? {
            return say(Tone::Prose, "Nothing was changed.".into());
        }
    }

    replacement.carry_out(&workspace)?;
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
