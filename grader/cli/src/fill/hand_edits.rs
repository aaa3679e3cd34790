//! Noticing that a person changed `grades.csv`, which no grade is ever read from.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, bail};
use queens_checks::points::Points;

use crate::gradebook::identity::Name;
use crate::results::{self, Results};
use crate::spreadsheet::table::{self, Record, Table};
use crate::spreadsheet::{as_text, numbers};
use crate::student::id_key;

const CHANGES_SHOWN: usize = 20;
const ADVICE: &str = "\
Grades come from results.json, so a change to grades.csv would be lost. Put each in a sheet from
`queens-grader marks`, under `adjust`, or in the rubric as an override, and run `queens-grader grade`
again. To drop the changes instead, rename grades.csv";

/// Refuses a `grades.csv` that says something else than `results`. Saving it again, in any order,
/// encoding or number format, is no change. Returns a warning about columns that a person added.
pub fn check(folder: &Path, results: &Results) -> Result<Option<String>> {
    let path = folder.join("grades.csv");
    if !path.exists() {
        return Ok(None);
    }
    let cannot_check = || format!("cannot tell whether {} was edited. {ADVICE}", path.display());
    let file = table::read_file(&path).with_context(cannot_check)?;
    let find_ids = |rows: &[Record]| rows[0].column("total").and(rows[0].column("student"));
    let Some((table, header_row, ids)) = Table::with_header(&file, find_ids)? else {
        bail!("{} has lost its student or total column.\n{ADVICE}", path.display());
    };
    let sheet = Sheet { header: &table.rows[header_row], ids, results };
    let mut changes = sheet.changes(&table.rows[header_row + 1..]);
    if changes.is_empty() {
        return Ok(sheet.added_columns().map(|added| {
            format!("These columns of {} count for nothing: {added}.", path.display())
        }));
    }
    if changes.len() > CHANGES_SHOWN {
        let more = changes.split_off(CHANGES_SHOWN).len();
        changes.push(format!("and {more} more"));
    }
    bail!("{} was edited:\n  {}\n{ADVICE}", path.display(), changes.join("\n  "))
}

struct Sheet<'a> {
    header: &'a Record,
    /// The column of students' ids.
    ids: usize,
    results: &'a Results,
}

impl Sheet<'_> {
    fn changes(&self, rows: &[Record]) -> Vec<String> {
        let mut students: Vec<_> = self.results.students.iter().collect();
        let mut rows: Vec<_> = rows.iter().collect();
        let mut changes = Vec::new();
        // A spreadsheet turns some ids into dates or rounded numbers, so each way to tell whose a
        // row is gets the rows that the surer ways left over. The last goes by the points alone.
        let names = self.header.column("name").unwrap_or(self.ids);
        let keys: [fn(&str, &str) -> String; 4] = [
            |id, _| id.to_owned(),
            |id, _| id_key(id.trim_start_matches('\'')),
            |_, name| Name::without_accents(name).run_together(),
            |_, _| String::new(),
        ];
        for key in keys {
            let mut groups: HashMap<_, Vec<_>> = HashMap::new();
            for row in rows {
                groups.entry(key(row.cell(self.ids), row.cell(names))).or_default().push(row);
            }
            let key_of = |graded: &results::Row| {
                let id = as_text(graded.student.id.as_ref());
                key(id.trim(), &as_text(&graded.student.name))
            };
            // Among rows that look alike, those without a change are paired first.
            for is_change_allowed in [false, true] {
                students.retain(|graded| {
                    let Some(group) = groups.get_mut(&key_of(graded)) else { return true };
                    let fits = |row: &&Record| {
                        (is_change_allowed && group.len() == 1 && !key_of(graded).is_empty())
                            || self.changed_cells(graded, row).is_empty()
                    };
                    let Some(at) = group.iter().position(fits) else { return true };
                    changes.extend(self.changed_cells(graded, group.swap_remove(at)));
                    false
                });
            }
            rows = groups.into_values().flatten().collect();
            rows.sort_by_key(|row| row.line);
        }
        changes.extend(
            students.iter().map(|graded| format!("{}: the row is gone", graded.student.id)),
        );
        // A line of sums or averages has no id.
        let added = rows.iter().filter(|row| !row.cell(self.ids).is_empty());
        changes
            .extend(added.map(|row| format!("{}: line {} is new", row.cell(self.ids), row.line)));
        changes
    }

    fn changed_cells(&self, graded: &results::Row, row: &Record) -> Vec<String> {
        let id = graded.student.id.as_ref();
        let change = |heading: &str, now: &str, was: &str| {
            let [now, was] = [now, was].map(|cell| if cell.is_empty() { "empty" } else { cell });
            format!("{id}: {heading} on line {} is {now}, and was {was}", row.line)
        };
        let mut changes = Vec::new();
        if is_retyped(id, row.cell(self.ids)) {
            changes.push(change("student", row.cell(self.ids), id));
        }
        for (heading, was) in self.graded_cells(graded) {
            let Some(now) = self.header.column(&heading).map(|at| row.cell(at)) else { continue };
            let is_same_number = was.parse().is_ok_and(|was| numbers::may_be(now, was));
            if !is_same_number && !now.eq_ignore_ascii_case(&was) {
                changes.push(change(&heading, now, &was));
            }
        }
        changes
    }

    /// The heading and the text of each cell that bears on a grade.
    fn graded_cells(&self, graded: &results::Row) -> Vec<(String, String)> {
        let text = |points: Option<Points>| points.map(|p| p.to_string()).unwrap_or_default();
        let mut cells = vec![
            ("total".into(), text(graded.total)),
            ("max".into(), text(Some(self.results.max))),
            ("late".into(), if graded.late { "yes" } else { "no" }.into()),
        ];
        cells.extend(self.results.steps.iter().enumerate().map(|(at, step)| {
            (format!("step{}", step.number), text(graded.steps.get(at).map(|step| step.points)))
        }));
        cells.extend(
            self.results
                .manual
                .keys()
                .map(|item| (table::squeezed(item), text(graded.manual.get(item).copied()))),
        );
        cells
    }

    fn added_columns(&self) -> Option<String> {
        let graded = self.graded_cells(self.results.students.first()?);
        let is_added = |heading: &&str| {
            let heading = table::squeezed(heading);
            !["", "student", "name", "status"].contains(&heading.as_str())
                && graded.iter().all(|(ours, _)| *ours != heading)
        };
        let added: Vec<_> = self.header.cells.iter().map(String::as_str).filter(is_added).collect();
        (!added.is_empty()).then(|| added.join(", "))
    }
}

/// Whether one id became another in a way that no spreadsheet is to blame for.
fn is_retyped(was: &str, now: &str) -> bool {
    /// A spreadsheet keeps this many digits of a number.
    const EXACT_DIGITS: usize = 15;
    let is_plain =
        |id: &str| id.len() <= EXACT_DIGITS && id.bytes().all(|b| b.is_ascii_alphanumeric());
    is_plain(was) && is_plain(now) && id_key(was) != id_key(now)
}
