//! The `export` command: the class's sources, laid out for JPlag and for Dolos.
//!
//! Honest answers to this assignment look alike, so we compare no two students and accuse no one.

use std::fmt::Write as _;
use std::path::{Path, PathBuf};

use anyhow::Result;
use queens_checks::steps::{self, STEPS};
use queens_checks::text::escape_controls;

use crate::class::{Class, Request};
use crate::new_folder::{self, Files};
use crate::spreadsheet::as_text;
use crate::submission::Submission;
use crate::{embedded, intake};

/// Writes the layouts into a new folder, and says what it did. With no inputs, it takes the `class`.
pub fn run(inputs: &[PathBuf], class: PathBuf, out: &Path) -> Result<String> {
    new_folder::ensure_free(out)?;
    let roster = match inputs {
        [] => Class::open(Request { folder: class, replace: true, ..Request::default() })?.roster,
        _ => intake::list("".as_ref(), inputs, out)?,
    };
    let mut files = Files::new();
    let stubs: Vec<(String, &str)> =
        STEPS.iter().map(|step| (format!("{}/lib.rs", step.name), step.text.stub)).collect();
    add(&mut files, "jplag/base", "dolos/base.rs", &stubs);

    let mut index = csv::Writer::from_writer(Vec::new());
    index.write_record(["filename", "full_name"])?;
    let mut add_entry = |folder: &str, name: &str, sources: &[(String, &str)]| {
        let file = format!(
            "submissions/{folder}.{}",
            if sources[0].0.ends_with(".rs") { "rs" } else { "c" }
        );
        add(&mut files, &format!("jplag/submissions/{folder}"), &format!("dolos/{file}"), sources);
        index.write_record([file, as_text(name)])
    };
    let mut has_rust = false;
    let (mut left_out, mut exported) = (String::new(), 0);
    for (position, student) in roster.students().iter().enumerate() {
        let submission = match &student.same_as {
            Some(partner) => Err(format!("it is the work of their partner, {partner}")),
            None => roster.read(position).map_err(|cause| cause.to_string()),
        };
        let sources = submission.as_ref().map(own_sources).map_err(String::as_str);
        match sources.and_then(|all| if all.is_empty() { Err("no step is begun") } else { Ok(all) })
        {
            Ok(sources) => {
                add_entry(&student.id.folder(), &student.name, &sources)?;
                exported += 1;
                has_rust |= sources[0].0.ends_with(".rs");
            }
            Err(cause) => {
                writeln!(left_out, "  {}", escape_controls(&format!("{}: {cause}", student.id)))?
            }
        }
    }
    if has_rust {
        // No student's folder ends in a `~` and a word.
        let (solutions, engine) = (
            Submission { steps: embedded::references(), ..Submission::default() },
            embedded::engine(),
        );
        add_entry("queens~solutions", "The course's solutions", &own_sources(&solutions))?;
        let engine = Vec::from_iter(engine.iter().map(|(path, text)| (path.clone(), &text[..])));
        add_entry("queens~engine", "The course's engine", &engine)?;
    }
    files.insert("dolos/info.csv".into(), index.into_inner()?);
    new_folder::write(out, &files, |_| ())?;
    Ok(format!(
        "Exported {exported} of {} to {}.\n{left_out}",
        roster.students().len(),
        out.display()
    ))
}

/// The files of the steps that the student has begun, or else their C files.
fn own_sources(submission: &Submission) -> Vec<(String, &str)> {
    let rust: Vec<(String, &str)> = steps::begun(&submission.steps)
        .map(|step| (step, &submission.steps[&step.number]))
        .flat_map(|(step, sources)| {
            sources.iter().map(|(path, text)| (format!("{}/{path}", step.name), &text[..]))
        })
        .collect();
    let c = submission
        .c_files
        .iter()
        .enumerate()
        .map(|(index, (_, text))| (format!("{index}.c"), &text[..]));
    if rust.is_empty() { c.collect() } else { rust }
}

/// JPlag takes a folder for each student, and Dolos one file.
fn add(files: &mut Files, folder: &str, joined: &str, sources: &[(String, &str)]) {
    files.extend(
        sources.iter().map(|(path, text)| (format!("{folder}/{path}"), text.as_bytes().into())),
    );
    let texts: Vec<&str> = sources.iter().map(|(_, text)| *text).collect();
    files.insert(joined.into(), texts.join("\n").into());
}
