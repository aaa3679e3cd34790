//! Each student's feedback, in the form that their platform takes back in one upload.

use std::collections::HashMap;
use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use flate2::write::GzEncoder;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::filling::{label, listed};
use crate::gradebook::export::Export;
use crate::results::{Results, Row, Status};
use crate::spreadsheet::table::Cells;
use crate::student::Platform;

const PAGE: &str = "feedback.html";
const TEXT: &str = "feedback.txt";
/// How a cell of ours begins, once Blackboard has kept it.
const OURS: &str = "Eight queens: feedback for";

pub struct Returning<'a> {
    pub export: &'a Export,
    pub results: &'a Results,
    pub class: &'a Path,
}

/// Each grade that was filled in: the index of its row in the results, and of its person in the export.
type People = [(usize, usize)];

impl Returning<'_> {
    /// Blackboard takes no files back, but an export with comments has a column for text.
    pub fn fill_cells(&self, people: &People, cells: &mut Cells) -> Result<Vec<String>> {
        let header = self.export.header();
        let (&[text], &[format]) = (
            &header.columns(&["feedbacktolearner", "feedbacktouser"])[..],
            &header.columns(&["feedbackformat"])[..],
        ) else {
            return Ok(Vec::new());
        };
        let mut kept = Vec::new();
        for &(index, person) in people {
            let (row, old) = (&self.results.students[index], self.export.row_of(person).cell(text));
            if old.is_empty()
                || old.trim_start_matches("<pre>").starts_with(OURS) && old.ends_with("</pre>")
            {
                let html = as_html(&String::from_utf8_lossy(&self.read(row, TEXT)?));
                cells
                    .entry(self.export.people[person].row)
                    .or_default()
                    .extend([(text, html), (format, "HTML".into())]);
            } else {
                kept.push(label(row.student.id.as_ref(), &row.student.name));
            }
        }
        let mut lines = vec![
            String::new(),
            format!("The feedback is in the column \"{}\".", header.cell(text)),
        ];
        lines.extend(listed("Someone has written there already, so it is left as it was", &kept));
        Ok(lines)
    }

    /// The zip, and lines that say whom it leaves out.
    pub fn zip(&self, people: &People) -> Result<(Vec<u8>, Vec<String>)> {
        let people: HashMap<usize, usize> = people.iter().copied().collect();
        let (mut files, mut left_out, mut has_names) = (Vec::new(), Vec::new(), false);
        for (index, row) in self.results.students.iter().enumerate() {
            let name = self.name_for(row, people.get(&index).copied());
            has_names |= name.is_some();
            // A fault of ours is no feedback for a student.
            if matches!(row.status, Status::Fault(_)) || row.why_not_final().is_some() {
                continue;
            }
            match name {
                Some(name) => files.push((self.packed_for(&name, row)?, name)),
                None => left_out.push(label(row.student.id.as_ref(), &row.student.name)),
            }
        }
        ensure!(
            has_names,
            "only Canvas, Moodle and Brightspace take a feedback zip, and these grades name no file of theirs. \
             If they are of such a download, run `queens-grader grade` again. For Blackboard, leave out \
             --feedback-zip and export the column with its comments"
        );
        let heading = "Not in the zip, as the platform has no file of theirs to answer. Unless it passes \
                       on their group's feedback, send them theirs from students/";
        Ok((zip_of(&files)?, listed(heading, &left_out)))
    }

    fn name_for(&self, row: &Row, person: Option<usize>) -> Option<String> {
        // Moodle goes by the number, which the worksheet has for those who uploaded nothing too.
        let from_worksheet =
            person.filter(|_| self.export.platform == Platform::Moodle).map(|person| {
                format!(
                    "Participant_{}_assignsubmission_file_",
                    self.export.people[person].platform_id
                )
            });
        let folder = row.student.moodle_folder.clone().or(from_worksheet);
        folder.map(|folder| format!("{folder}/{PAGE}")).or(row.student.feedback_file.clone())
    }

    /// Canvas gives the file the name of the student's own, so it has to be of that kind.
    fn packed_for(&self, name: &str, row: &Row) -> Result<Vec<u8>> {
        let page = || self.read(row, PAGE);
        let tar = || {
            let (mut tar, mut header, page) =
                (tar::Builder::new(Vec::new()), tar::Header::new_ustar(), page()?);
            header.set_size(page.len() as u64);
            header.set_mode(0o644);
            tar.append_data(&mut header, PAGE, &page[..])?;
            anyhow::Ok(tar.into_inner()?)
        };
        match name.rsplit('.').next() {
            Some("html" | "htm") => page(),
            Some("zip") => zip_of(&[(page()?, PAGE.into())]),
            Some("tar") => tar(),
            Some("gz" | "tgz") => {
                let mut gzip = GzEncoder::new(Vec::new(), Default::default());
                gzip.write_all(&tar()?)?;
                Ok(gzip.finish()?)
            }
            _ => self.read(row, TEXT),
        }
    }

    fn read(&self, row: &Row, name: &str) -> Result<Vec<u8>> {
        let path = self.class.join("students").join(row.student.id.folder()).join(name);
        fs::read(&path).with_context(|| format!("cannot read {}", path.display()))
    }
}

fn zip_of(files: &[(Vec<u8>, String)]) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (content, name) in files {
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(content)?;
    }
    Ok(zip.finish()?.into_inner())
}

/// On one line and in ASCII, whatever the export's encoding.
fn as_html(text: &str) -> String {
    let escaped = text.trim_end().chars().map(|c| match c {
        '\n' => "<br>".into(),
        ' '..='~' if !"<>&\"".contains(c) => c.to_string(),
        _ => format!("&#{};", u32::from(c)),
    });
    format!("<pre>{}</pre>", String::from_iter(escaped))
}
