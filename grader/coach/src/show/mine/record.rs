//! Builds the student's steps with the recorder in them, and runs the solver once.

use std::collections::BTreeMap;
use std::fs;
use std::time::Duration;

use anyhow::{Result, bail};
use queens_checks::build::{Build, Work};
use queens_checks::course::Course;
use queens_checks::judge::Subject;
use queens_checks::report;
use queens_checks::step::{Purpose, Step};
use queens_checks::verdict::Verdict;
use queens_runner::{Budget, Question, Reply, Rustc};

use super::instrument::instrument;
use super::notes::Notes;

const RECORDER: &str = include_str!("recorder.rs");

/// Four times what the row-by-row search for all of size 8 needs.
const MOST_NOTES: usize = 100_000;

/// More nested calls than any search of a board that can be recorded needs.
const DEEPEST: usize = 300;

pub struct Recording {
    pub notes: Notes,
    pub reply: Reply,
    /// Each file as the student wrote it, by its path in the course.
    pub files: BTreeMap<String, String>,
}

pub struct Request {
    pub step: &'static Step,
    pub size: usize,
    pub question: Question,
    pub limit: Duration,
}

pub fn record(course: &Course, rustc: &Rustc, request: Request) -> Result<Recording> {
    let Request { step, size, question, limit } = request;
    let written = course.sources_for(&[step])?;
    let scratch = rustc.context.scratch()?;
    let tape = scratch.path().join("notes");
    let recorder = format!(
        "\npub mod queens_recorder {{ const FILE: &str = {:?}; const MOST_NOTES: usize = {MOST_NOTES}; \
         const DEEPEST: usize = {DEEPEST};\n{RECORDER}}}",
        tape.to_string_lossy()
    );
    let mut recording = written.clone();
    for (part, sources) in step.chain().zip(recording.values_mut()) {
        sources.values_mut().for_each(|text| *text = instrument(part.purpose, text));
        if let Some(text) = sources.get_mut("lib.rs").filter(|_| part.purpose == Purpose::Board) {
            text.push_str(&recorder);
        }
    }

    let budget = Budget::new(rustc.context.limits);
    let build = |own| Build::new(rustc, &budget, Work { own, references: None }, &[]);
    let recording = build(&recording);
    let Ok(runner) = recording.runner(step, &[])? else {
        bail!(why_refused(&build(&written), step)?);
    };
    let reply = runner.start(&[question])?.next_reply(limit)?;
    // There is no tape if the board could not even be set up.
    let notes = Notes::parse(&fs::read_to_string(tape).unwrap_or_default(), size);
    let files = step.chain().zip(written.values()).flat_map(|(part, sources)| {
        sources
            .iter()
            .map(|(path, text)| (format!("{}/{path}", part.source_folder()), text.clone()))
    });
    Ok(Recording { notes, reply, files: files.collect() })
}

/// The compiler's words on the code as it was written, without the recorder's calls in them.
fn why_refused(plain: &Build, step: &'static Step) -> Result<String> {
    for part in step.chain() {
        if let Err(verdict @ Verdict::Refused(_)) = plain.runner(part, &[])? {
            let details = report::verdict(part, &verdict).to_text(report::WIDTH);
            return Ok(format!("{} does not compile.\n\n{}", part.heading(), details.trim_end()));
        }
    }
    Ok(format!(
        "your code compiles, but it is written in a way that the recorder cannot follow. \
         That is no mistake of yours: `cargo queens check {}` judges it as usual",
        step.number
    ))
}
