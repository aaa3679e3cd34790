//! Everything that a run writes for people to read.

mod feedback_text;
mod grades_csv;
mod junit;
mod pages;
pub mod summary;

use std::collections::HashSet;
use std::fs;

use anyhow::Result;
use queens_checks::scheme::Scheme;

pub use self::feedback_text::{Feedback, step_text};
use crate::out_folder::OutFolder;
use crate::results::{self, Results};

pub fn write_feedback(out: &OutFolder, feedback: &Feedback) -> Result<()> {
    let folder = format!("students/{}", feedback.row.student.id.folder());
    out.write(&format!("{folder}/feedback.txt"), feedback_text::text(feedback).as_bytes())?;
    out.write(&format!("{folder}/feedback.html"), pages::feedback(feedback)?.as_bytes())
}

/// Writes the files about the whole class, and says if the folder holds anyone else's feedback.
pub fn write_class(out: &OutFolder, results: &Results, scheme: &Scheme) -> Result<Option<String>> {
    out.write("junit.xml", junit::document(results, scheme)?.as_bytes())?;
    out.write(results::FILE, &serde_json::to_vec(results)?)?;
    out.write("grades.csv", &grades_csv::table(results)?)?;
    out.write(results::REPORT, pages::index(results)?.as_bytes())?;

    let class: HashSet<String> =
        results.students.iter().map(|row| row.student.id.folder()).collect();
    let folders =
        fs::read_dir(out.path().join("students"))?.flatten().filter(|entry| entry.path().is_dir());
    let others =
        folders.filter(|entry| !class.contains(&*entry.file_name().to_string_lossy())).count();
    Ok((others > 0).then(|| {
        format!(
            "students/ also holds feedback from an earlier run, for {others} who are not in this class now."
        )
    }))
}
