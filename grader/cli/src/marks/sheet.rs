//! One marking sheet, as a spreadsheet saved it.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use queens_checks::points::Points;

use crate::spreadsheet::numbers;
use crate::spreadsheet::table::{self, Record, Table, squeezed};

/// Beside these, a sheet has a column for each manual item.
pub const HEADINGS: [&str; 7] =
    ["student", "name", "adjust", "comment", "days_late", "same_as", "code"];
const MOST_DAYS: f64 = 1000.0;

/// One that holds numbers.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Column {
    Item(String),
    Adjust,
    DaysLate,
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Column::Item(name) => name,
            Column::Adjust => "adjust",
            Column::DaysLate => "days_late",
        })
    }
}

/// A row that says something.
pub struct SheetRow {
    /// The file and the row, for messages.
    pub place: String,
    pub student: String,
    pub name: Option<String>,
    pub numbers: Vec<(Column, f64)>,
    pub comment: Option<String>,
    pub same_as: Option<String>,
    pub code: Option<String>,
}

struct Layout {
    width: usize,
    /// The indices of the columns under each of [`HEADINGS`].
    texts: BTreeMap<&'static str, Vec<usize>>,
    numbers: Vec<(usize, Column, RangeInclusive<f64>)>,
}

pub fn read(
    path: &Path,
    items: &BTreeMap<String, Points>,
    max: Points,
    warnings: &mut Vec<String>,
) -> Result<Vec<Result<SheetRow>>> {
    let file = table::read_file(path)?;
    let Some((table, at, _)) = Table::with_header(&file, |rows| rows[0].column("student"))? else {
        ensure!(file.trim_ascii().is_empty(), "no column is headed `student`");
        return Ok(Vec::new());
    };
    let (header, rows) = (&table.rows[at], &table.rows[at + 1..]);
    let layout = Layout::new(header, items, max.into());
    let is_unused = |column: &usize| {
        !layout.texts.values().any(|known| known.contains(column))
            && layout.numbers.iter().all(|(known, ..)| known != column)
            && rows.iter().any(|row| !row.cell(*column).is_empty())
    };
    for heading in (0..layout.width).filter(is_unused).map(|column| header.cell(column)) {
        warnings.push(format!(
            "The column {heading:?} of {} counts for nothing. If it holds points, it needs a [manual] item in the rubric.",
            path.display()
        ));
    }
    // Sheets that were pasted together repeat the header.
    let rows = rows.iter().filter(|row| row.cells != header.cells);
    let read = rows.filter_map(|row| {
        let place = format!("{}, row {}", path.display(), row.number);
        layout.read(row, &place).context(place).transpose()
    });
    Ok(read.collect())
}

impl Layout {
    fn new(header: &Record, items: &BTreeMap<String, Points>, max: f64) -> Layout {
        let under = |heading: &str| {
            header.columns(&[&squeezed(heading), &squeezed(&format!("{heading}s"))])
        };
        let items =
            items.iter().map(|(name, &points)| (Column::Item(name.clone()), 0.0..=points.into()));
        let kinds =
            items.chain([(Column::Adjust, -max..=max), (Column::DaysLate, 0.0..=MOST_DAYS)]);
        let numbers = kinds.flat_map(|(kind, range)| {
            // People write `Style (10)`.
            let headings =
                [kind.to_string(), format!("{kind}{}", range.end())].map(|it| squeezed(&it));
            let columns = header.columns(&[&headings[0], &headings[1]]);
            columns.into_iter().map(move |column| (column, kind.clone(), range.clone()))
        });
        let texts = ["student", "name", "comment", "same_as", "code"]
            .map(|heading| (heading, under(heading)));
        Layout { width: header.cells.len(), texts: texts.into(), numbers: numbers.collect() }
    }

    fn read(&self, row: &Record, place: &str) -> Result<Option<SheetRow>> {
        ensure!(
            row.cells.iter().skip(self.width).all(String::is_empty),
            "it has more cells than the header. Put a cell that holds a comma in quotation marks"
        );
        let texts = |heading| {
            self.texts[heading].iter().map(|&at| row.cell(at)).filter(|it| !it.is_empty())
        };
        let text = |heading| texts(heading).next().map(str::to_owned);
        let mut numbers = Vec::new();
        for (column, kind, range) in self.numbers.iter().filter(|it| !row.cell(it.0).is_empty()) {
            numbers.push((kind.clone(), number(row.cell(*column), kind, range)?));
        }
        let comment = text("comment").map(|_| Vec::from_iter(texts("comment")).join("\n"));
        let same_as = text("same_as");
        if numbers.is_empty() && comment.is_none() && same_as.is_none() {
            return Ok(None);
        }
        let student = text("student").context("it has marks, but no student")?;
        ensure!(
            ![&student]
                .into_iter()
                .chain(&comment)
                .any(|it| it.contains(char::REPLACEMENT_CHARACTER)),
            "a letter in it cannot be read. Save the sheet as \"CSV UTF-8\""
        );
        let (name, code) = (text("name"), text("code").map(|code| code.to_lowercase()));
        Ok(Some(SheetRow { place: place.into(), student, name, numbers, comment, same_as, code }))
    }
}

fn number(cell: &str, column: &Column, range: &RangeInclusive<f64>) -> Result<f64> {
    let text = cell.trim_start_matches('\'');
    let (sign, digits) = match text.strip_prefix(['-', '−', '–']) {
        Some(digits) => (-1.0, digits),
        None => (1.0, text.trim_start_matches('+')),
    };
    let values = numbers::readings(digits.trim())
        .into_iter()
        .map(|it| sign * (it.value * 100.0).round() / 100.0);
    match Vec::from_iter(values.filter(|value| range.contains(value)))[..] {
        [value] => Ok(value),
        [one, other] => {
            bail!("{column} is {cell:?}, which may be {one} or {other}. Write it more plainly")
        }
        _ => bail!(
            "{column} is {cell:?}, and must be a number from {} to {}",
            range.start(),
            range.end()
        ),
    }
}
