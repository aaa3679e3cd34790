//! `grades.csv`.

use anyhow::Result;
use queens_checks::points::Points;

use crate::results::Results;
use crate::spreadsheet::as_text;

/// Other steps' columns come last, so that a script or a formula finds these where they were.
const STEPS_IN_FRONT: std::ops::RangeInclusive<u8> = 1..=9;

pub(super) fn table(results: &Results) -> Result<Vec<u8>> {
    let mut table = csv::Writer::from_writer(Vec::new());
    let in_front =
        results.steps.iter().filter(|step| STEPS_IN_FRONT.contains(&step.number)).count();
    let mut write = |front: [String; 4], mut steps: Vec<String>, middle: Vec<String>| {
        let last = steps.split_off(in_front);
        table.write_record(front.into_iter().chain(steps).chain(middle).chain(last))
    };
    write(
        ["student", "name", "total", "max"].map(String::from),
        results.steps.iter().map(|step| format!("step{}", step.number)).collect(),
        ["late", "status"]
            .into_iter()
            .chain(results.manual.keys().map(String::as_str))
            .map(as_text)
            .collect(),
    )?;
    for row in &results.students {
        let text = |points: Option<&Points>| points.map(Points::to_string).unwrap_or_default();
        let (id, name) = (as_text(row.student.id.as_ref()), as_text(&row.student.name));
        let remarks = [if row.late { "yes" } else { "no" }.into(), as_text(&row.status_line())];
        write(
            [id, name, text(row.total.as_ref()), results.max.to_string()],
            (0..results.steps.len())
                .map(|index| text(row.steps.get(index).map(|step| &step.points)))
                .collect(),
            remarks
                .into_iter()
                .chain(results.manual.keys().map(|item| text(row.manual.get(item))))
                .collect(),
        )?;
    }
    Ok(table.into_inner()?)
}
