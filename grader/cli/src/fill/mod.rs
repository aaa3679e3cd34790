//! The `gradebook` command: one column of the instructor's own gradebook export is filled in.

mod feedback;
mod filling;
mod hand_edits;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use queens_checks::text::escape_controls;
use queens_runner::stage;

use crate::class::{self, Class};
use crate::grade;
use crate::gradebook::column::{self, Column};
use crate::gradebook::export::Export;
use crate::gradebook::worksheet;
use crate::report::summary;
use crate::results::{Flag, Results};
use crate::spreadsheet::table;
use crate::student::Platform;

#[derive(clap::Args)]
pub struct Request {
    /// The gradebook as Canvas, Moodle, Blackboard or Brightspace exports it
    #[arg(value_name = "EXPORT.csv")]
    export: PathBuf,
    /// The --out folder of `grade`
    #[arg(long, value_name = "DIR", default_value = "grades")]
    grades: PathBuf,
    /// The column to fill [default: the only one for grades, or the one named PA0 or Queens]
    #[arg(long, value_name = "NAME")]
    column: Option<String>,
    /// What the column is out of [default: what the export says, or else the rubric's maximum]
    #[arg(long, value_name = "POINTS", value_parser = positive)]
    maximum: Option<f64>,
    /// The new file to upload [default: EXPORT-graded.csv]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Also write the zip of feedback files that Canvas, Moodle or Brightspace takes back
    #[arg(long, value_name = "FILE")]
    feedback_zip: Option<PathBuf>,
}

fn positive(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|number: &f64| number.is_finite() && *number > 0.0);
    number.ok_or("expected a number above 0, such as 1000 or 12.5")
}

/// Writes the new files, and returns a summary of them for the terminal.
pub fn run(request: &Request) -> Result<String> {
    let out = request.out.clone().unwrap_or_else(|| default_out(&request.export));
    for path in request.feedback_zip.iter().chain([&out]) {
        ensure!(
            path.symlink_metadata().is_err(),
            "{} exists, and is never overwritten. Delete it, or choose another name",
            path.display()
        );
    }
    ensure!(request.feedback_zip.as_ref() != Some(&out), "--out and --feedback-zip name one file");
    let results = Results::read(&request.grades)?;
    class::ensure_graded(&request.grades)?;
    let unused_columns = hand_edits::check(&request.grades, &results)?;
    let from_moodle = results.students.iter().any(|row| row.student.platform == Platform::Moodle);
    let cannot_use = || format!("cannot use {}", request.export.display());
    let read = table::read_file(&request.export).and_then(|file| {
        let export = Export::parse(&file, from_moodle)?;
        let index = column::choose(&export, request.column.as_deref())?;
        Ok((Column::read(&export, index, request.maximum, results.max.into())?, export))
    });
    let (column, export) = read.with_context(cannot_use)?;
    let (results, mut lines) = with_times(&export, results, &request.grades)?;
    let mut filled = filling::fill(&export, &column, &results).with_context(cannot_use)?;

    let returning =
        feedback::Returning { export: &export, results: &results, class: &request.grades };
    let mut notes = returning.fill_cells(&filled.people, &mut filled.cells)?;
    let mut files = vec![(&out, export.table.with_cells(&filled.cells)?)];
    if let Some(path) = &request.feedback_zip {
        let (zip, left_out) = returning.zip(&filled.people).with_context(|| cannot_write(path))?;
        files.push((path, zip));
        notes.extend(left_out);
    }
    // Neither gets its name until both are written.
    let staged =
        files.iter().map(|(path, bytes)| stage(path, bytes).with_context(|| cannot_write(path)));
    for (file, (path, _)) in staged.collect::<Result<Vec<_>>>()?.into_iter().zip(&files) {
        file.persist_noclobber(path).map_err(|it| it.error).with_context(|| cannot_write(path))?;
        lines.push(format!("Wrote {}", path.display()));
    }
    lines.extend(unused_columns);
    lines.extend(filled.summary.into_iter().chain(notes));
    Ok(lines.iter().map(|line| escape_controls(line) + "\n").collect())
}

/// The results with the times of a Moodle worksheet taken in, and what that changed.
fn with_times(export: &Export, results: Results, folder: &Path) -> Result<(Results, Vec<String>)> {
    let students = Vec::from_iter(results.students.iter().map(|row| &row.student));
    let times = if export.platform == Platform::Moodle {
        worksheet::times(export, &students)
    } else {
        Default::default()
    };
    let has_news = students
        .iter()
        .any(|student| times.get(&student.id).is_some_and(|it| *it != student.arrival));
    let is_waiting =
        results.students.iter().any(|row| !row.flagged(&[Flag::LatenessUnknown]).is_empty());
    let has_rule =
        || matches!(class::remembered_rubric(folder), Ok(Some(rubric)) if rubric.has_a_late_rule());
    if !has_news || !(is_waiting || has_rule()) {
        return Ok((results, Vec::new()));
    }
    let mut class = Class::open(class::Request { folder: folder.into(), ..Default::default() })?;
    class.fresh_times = times;
    let run = grade::score_again(class, results)?;
    let mut lines = vec!["Took the times of handing in from the worksheet.".into()];
    lines.extend(summary::changes(&run));
    Ok((run.results, lines))
}

fn default_out(export: &Path) -> PathBuf {
    let stem = export.file_stem().unwrap_or_default().to_string_lossy();
    let ending = export.extension().map_or("csv".into(), |ending| ending.to_string_lossy());
    export.with_file_name(format!("{stem}-graded.{ending}"))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
