//! Builds the student's steps with the recorder in them, and runs the solver once.

use std::collections::BTreeMap;
use std::fs;
use std::time::Duration;

use anyhow::{Result, bail};
use queens_checks::build::{Build, Part, Sources, Workshop};
use queens_checks::course::Course;
use queens_checks::report;
use queens_checks::run::{Question, Reply};
use queens_checks::steps::Step;
use queens_checks::verdict::Verdict;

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

pub fn record(course: &Course, workshop: &Workshop, request: Request) -> Result<Recording> {
    let Request { step, size, question, limit } = request;
    let mut written = Vec::new();
    for part in step.earlier().chain([step]) {
        written.push((part, course.sources(part)?));
    }
    let scratch = workshop.scratch()?;
    let tape = scratch.path().join("notes");
    let recorder = format!(
        "\npub mod queens_recorder {{ const FILE: &str = {:?}; const MOST_NOTES: usize = {MOST_NOTES}; \
         const DEEPEST: usize = {DEEPEST};\n{RECORDER}}}",
        tape.to_string_lossy()
    );
    let mut recording = written.clone();
    for (part, sources) in &mut recording {
        sources.values_mut().for_each(|text| *text = instrument(part.number, text));
        if let Some(text) = sources.get_mut("lib.rs").filter(|_| part.number == 1) {
            text.push_str(&recorder);
        }
    }

    let build = Build::new(workshop, &parts(&recording))?;
    let Ok(mut interview) = build.interview(step)? else {
        bail!(why_refused(&Build::new(workshop, &parts(&written))?, step)?);
    };
    let reply = interview.begin(&[question])?.next_reply(limit)?;
    // There is no tape if the board could not even be set up.
    let notes = Notes::parse(&fs::read_to_string(tape).unwrap_or_default(), size);
    let files = written.into_iter().flat_map(|(part, sources)| {
        sources.into_iter().map(|(path, text)| (format!("{}/{path}", part.source_folder()), text))
    });
    Ok(Recording { notes, reply, files: files.collect() })
}

fn parts<'a>(steps: &'a [(&'static Step, Sources)]) -> Vec<Part<'a>> {
    steps.iter().map(|(step, sources)| Part { step, sources, is_reference: false }).collect()
}

/// The compiler's words on the code as it was written, without the recorder's calls in them.
fn why_refused(plain: &Build, step: &'static Step) -> Result<String> {
    for part in step.earlier().chain([step]) {
        if let Err(verdict @ Verdict::Refused(_)) = plain.interview(part)? {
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
