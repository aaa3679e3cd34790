//! The zip for Moodle's "Upload multiple feedback files in a zip".

use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::results::{Results, Status};

/// Moodle finds each student by the name that it gave their folder in the download.
pub fn pack(results: &Results, grades: &Path) -> Result<Vec<u8>> {
    ensure!(
        results.students.iter().any(|row| row.student.moodle_folder.is_some()),
        "only Moodle takes a feedback zip, and these grades are not of a Moodle download"
    );
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    // A fault of ours is no feedback for a student.
    for row in results.students.iter().filter(|row| !matches!(row.status, Status::Fault(_))) {
        let Some(moodle_folder) = &row.student.moodle_folder else { continue };
        let folder = grades.join("students").join(row.student.id.folder());
        let name =
            if folder.join("feedback.html").exists() { "feedback.html" } else { "feedback.txt" };
        let path = folder.join(name);
        let feedback =
            fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        zip.start_file(format!("{moodle_folder}/{name}"), SimpleFileOptions::default())?;
        zip.write_all(&feedback)?;
    }
    Ok(zip.finish()?.into_inner())
}
