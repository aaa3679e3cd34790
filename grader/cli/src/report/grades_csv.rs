//! `grades.csv`.

use anyhow::Result;

use crate::results::Results;
use crate::spreadsheet::as_text;

pub(super) fn table(results: &Results) -> Result<Vec<u8>> {
    let mut table = csv::Writer::from_writer(Vec::new());
    let mut header: Vec<String> = ["student", "name", "total", "max"].map(String::from).into();
    header.extend(results.steps.iter().map(|step| format!("step{}", step.number)));
    header.extend(["late", "status"].map(String::from));
    header.extend(results.manual.keys().map(|item| as_text(item)));
    table.write_record(header)?;
    for row in &results.students {
        let total = row.total.map(|total| total.to_string()).unwrap_or_default();
        let mut cells = vec![
            as_text(row.student.id.as_ref()),
            as_text(&row.student.name),
            total,
            results.max.to_string(),
        ];
        let points = |index| {
            row.steps.get(index).map(|step: &crate::results::StepRow| step.points.to_string())
        };
        cells.extend((0..results.steps.len()).map(|index| points(index).unwrap_or_default()));
        cells.extend([if row.late { "yes" } else { "no" }.into(), as_text(&row.status_line())]);
        let given = |item| row.manual.get(item).map(ToString::to_string).unwrap_or_default();
        cells.extend(results.manual.keys().map(given));
        table.write_record(cells)?;
    }
    Ok(table.into_inner()?)
}
