//! When each submission came in, which Moodle tells in its grading worksheet and not in its download.

use std::collections::HashMap;
use std::path::Path;

use super::export::Export;
use super::matching::match_students;
use crate::spreadsheet::table;
use crate::student::{Arrival, Platform, Student, StudentId, Submitted, parse_time};

pub type Times = HashMap<StudentId, Arrival>;

/// Nothing, unless this file is a worksheet.
pub fn open(path: &Path) -> Option<Export> {
    path.extension().filter(|ending| ending.eq_ignore_ascii_case("csv"))?;
    let export = Export::parse(&table::read_file(path).ok()?, true).ok()?;
    (export.platform == Platform::Moodle).then_some(export)
}

pub fn times(export: &Export, students: &[&Student]) -> Times {
    let header = export.header();
    let statuses = header.columns(&["status", "statut", "estado", "stato"]).first().copied();
    let matches =
        match_students(export, header.column("grade").unwrap_or(header.cells.len()), students);
    let found = students.iter().zip(matches).filter_map(|(student, found)| {
        let row = export.row_of(*found.certain().first()?);
        let status = statuses.map_or("", |column| row.cell(column)).to_lowercase();
        let time = header.column("lastmodifiedsubmission").and_then(|at| parse_time(row.cell(at)));
        let days_late = days_late(&status);
        // Only Moodle's own count knows of an extension that was granted there.
        let submitted = time.filter(|_| !status.contains("extension")).map(Submitted::Local);
        let arrival = Arrival { late: days_late > Some(0), submitted, days_late };
        (student.platform == Platform::Moodle && arrival.is_known())
            .then(|| (student.id.clone(), arrival))
    });
    found.collect()
}

/// From `Submitted for grading - 3 days 2 hours late`, which leaves out the smaller units.
/// In any language, a status without a number tells of no delay.
fn days_late(status: &str) -> Option<u32> {
    if status.is_empty() || status.starts_with("no submission") {
        return None;
    }
    let Some((delay, _)) = status.split_once(" late") else {
        return (status.contains("extension granted") || !status.contains(char::is_numeric))
            .then_some(0);
    };
    let words: Vec<&str> = delay.split_whitespace().collect();
    let days = words.windows(2).filter_map(|pair| {
        let unit =
            [("day", 1), ("year", 365)].into_iter().find(|(name, _)| pair[1].starts_with(name))?;
        Some(u32::from(pair[0].parse::<u16>().ok()?) * unit.1)
    });
    Some(days.sum::<u32>() + 1)
}
