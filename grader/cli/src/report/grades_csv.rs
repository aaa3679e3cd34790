//! `grades.csv`.

use anyhow::Result;
use queens_checks::text::escape_controls;

use crate::results::Results;

pub(super) fn table(results: &Results) -> Result<Vec<u8>> {
    let mut table = csv::Writer::from_writer(Vec::new());
    let mut header: Vec<String> = ["student", "name", "total", "max"].map(String::from).into();
    header.extend(results.steps.iter().map(|step| format!("step{}", step.number)));
    header.extend(["late", "status"].map(String::from));
    table.write_record(header)?;
    for row in &results.students {
        let total = row.total.map(|total| total.to_string()).unwrap_or_default();
        let mut cells = vec![
            spreadsheet_text(row.student.id.as_ref()),
            spreadsheet_text(&row.student.name),
            total,
            results.max.to_string(),
        ];
        let points = |index| {
            row.steps.get(index).map(|step: &crate::results::StepRow| step.points.to_string())
        };
        cells.extend((0..results.steps.len()).map(|index| points(index).unwrap_or_default()));
        cells.extend([
            if row.late { "yes" } else { "no" }.into(),
            spreadsheet_text(&row.status_line()),
        ]);
        table.write_record(cells)?;
    }
    Ok(table.into_inner()?)
}

/// A cell that a spreadsheet shows, and does not run. Where the separator is a semicolon, the
/// spreadsheet also starts a cell after each of those.
pub fn spreadsheet_text(cell: &str) -> String {
    let defuse = |part: &str| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    escape_controls(cell).split_inclusive(';').map(defuse).collect()
}
