//! The sheet that markers begin from.

use anyhow::Result;

use super::sheet::HEADINGS;
use crate::results::Results;
use crate::spreadsheet::as_text;

pub fn blank_sheet<'a>(
    results: &Results,
    items: impl Iterator<Item = &'a String>,
) -> Result<String> {
    let (who, rest) = HEADINGS.split_at(2);
    let header: Vec<&str> =
        who.iter().copied().chain(items.map(String::as_str)).chain(rest.iter().copied()).collect();
    let mut sheet = csv::Writer::from_writer(Vec::new());
    sheet.write_record(header.iter().map(|heading| as_text(heading)))?;
    for row in &results.students {
        sheet.write_record(header.iter().map(|&heading| match heading {
            "student" => as_text(row.student.id.as_ref()),
            "name" => as_text(&row.student.name),
            "code" => row.code.clone(),
            _ => String::new(),
        }))?;
    }
    Ok(String::from_utf8(sheet.into_inner()?)?)
}
