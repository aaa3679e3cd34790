//! Choosing the column to fill, and finding its maximum.

use anyhow::{Result, bail, ensure};

use super::export::Export;
use crate::spreadsheet::numbers::{self, Reading};
use crate::spreadsheet::table::squeezed;
use crate::student::Platform;

pub struct Column {
    pub index: usize,
    pub heading: String,
    /// Unless the export gives none, or 0.
    pub maximum: Option<f64>,
    pub decimal_mark: char,
}

impl Column {
    /// `given` is the maximum on the command line, and `ours` the rubric's.
    pub fn read(export: &Export, index: usize, given: Option<f64>, ours: f64) -> Result<Self> {
        let heading = export.header().cell(index).to_owned();
        let is_shown_otherwise =
            ["Percentage]", "Letter]", "Incomplete]"].iter().any(|s| heading.contains(s));
        let has_scale =
            export.platform == Platform::Moodle && export.header().column("scale").is_some();
        ensure!(
            !is_shown_otherwise && !has_scale,
            "\"{heading}\" does not hold points: make it show a score, and export again"
        );

        let marks = numbers::marks_in(&export.table);
        let stated = stated_maximum(export, index);
        let readings = stated.as_deref().map_or(Vec::new(), numbers::readings);
        let reading = settle(&readings, &marks, given.unwrap_or(ours));
        if let (Some(text), None, None) = (&stated, reading, given) {
            let either: Vec<_> =
                readings.iter().map(|r| format!("--maximum {}", r.value)).collect();
            let option =
                if either.is_empty() { "--maximum POINTS".into() } else { either.join(" or ") };
            bail!(
                "cannot tell the maximum of \"{heading}\" from \"{text}\". Give it with {option}"
            );
        }
        let maximum = given.or(reading.map(|reading| reading.value)).filter(|most| *most > 0.0);
        let decimal_mark = (reading.and_then(|reading| reading.decimal_mark))
            .unwrap_or_else(|| numbers::usual_mark(&marks, export.table.separator));
        Ok(Self { index, heading, maximum, decimal_mark })
    }
}

/// `100.000` is 100 or 100000. The decimal `marks` of the other numbers tell which, and so does
/// the `expected` value, unless the two disagree.
fn settle(readings: &[Reading], marks: &[char], expected: f64) -> Option<Reading> {
    if let [only] = readings {
        return Some(*only);
    }
    let is_supported = |reading: &&Reading| {
        let is_usual = marks.iter().all(|&mark| Some(mark) == reading.decimal_mark);
        reading.value == expected || (is_usual && !marks.is_empty())
    };
    let mut supported = readings.iter().filter(is_supported);
    supported.next().copied().filter(|_| supported.next().is_none())
}

/// The index of the column to fill.
pub fn choose(export: &Export, wanted: Option<&str>) -> Result<usize> {
    let headings = &export.header().cells;
    let open = (0..headings.len()).filter(|index| !export.identity_columns.contains(index));
    let title_of = |index: usize| title(export, &headings[index]);
    let graded: Vec<_> = open.clone().filter(|&index| title_of(index).is_some()).collect();
    let list = |indexes: &[usize]| -> String {
        indexes.iter().map(|&index| format!("\n  {}", headings[index])).collect()
    };

    let fitting: Vec<_> = match wanted {
        Some(wanted) => {
            let is_wanted = |text: &str| text.to_lowercase() == wanted.trim().to_lowercase();
            open.filter(|&i| is_wanted(&headings[i]) || title_of(i).is_some_and(is_wanted))
                .collect()
        }
        None if graded.len() == 1 => graded.clone(),
        None => {
            graded.iter().copied().filter(|&i| title_of(i).is_some_and(names_the_course)).collect()
        }
    };
    match (fitting.as_slice(), wanted) {
        (&[index], _) => Ok(index),
        ([], _) if graded.is_empty() => {
            bail!("it has no such grade column: create the assignment first, and export again")
        }
        ([], Some(wanted)) => bail!("no column is called \"{wanted}\". It has:{}", list(&graded)),
        ([], None) => bail!("say which column to fill with --column:{}", list(&graded)),
        (several, _) => bail!("give one of these in full with --column:{}", list(several)),
    }
}

/// The assignment's title, if this is the heading of a column that takes grades.
fn title<'a>(export: &Export, heading: &'a str) -> Option<&'a str> {
    let before = |marker: &str| {
        let at = heading.to_ascii_lowercase().rfind(marker)?;
        Some(heading[..at].trim_end())
    };
    match export.platform {
        Platform::Canvas => {
            let (title, id) = heading.strip_suffix(')')?.rsplit_once('(')?;
            id.parse::<u64>().ok().map(|_| title.trim_end())
        }
        Platform::Moodle if !export.is_translated_worksheet() => {
            (squeezed(heading) == "grade").then_some(heading)
        }
        // A calculated column's maximum is "up to" some number.
        Platform::Blackboard => before("[").filter(|_| before(": up to").is_none()),
        Platform::Brightspace => before(" points grade"),
        _ => Some(heading).filter(|heading| !heading.is_empty()),
    }
}

fn names_the_course(title: &str) -> bool {
    let title = squeezed(title);
    let mut after_pa0 = title.split("pa0").skip(1);
    title.contains("queens")
        || after_pa0.any(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()))
}

fn stated_maximum(export: &Export, column: usize) -> Option<String> {
    let heading = export.header().cell(column);
    let rows = &export.table.rows[export.header_row + 1..];
    let after = |marker: &str| {
        let rest = &heading[heading.to_ascii_lowercase().rfind(marker)? + marker.len()..];
        // Spaces may part the thousands.
        let is_numeric = |word: &&str| word.starts_with(|c: char| c.is_ascii_digit());
        let words = rest.split([' ', ':', '>', ']']).skip_while(|word| !is_numeric(word));
        Some(words.take_while(is_numeric).collect::<Vec<_>>().join(" "))
    };
    let stated = match export.platform {
        // In another language, Points Possible is the row above the students that has a number.
        Platform::Canvas => {
            let labelled = rows.iter().find(|row| squeezed(row.cell(0)) == "pointspossible");
            let mut above = rows[..export.people[0].row - export.header_row - 1].iter();
            let has_number = above.find(|row| !numbers::readings(row.cell(column)).is_empty());
            labelled.or(has_number).map(|row| row.cell(column).to_owned())
        }
        Platform::Moodle => {
            let by_place = export.is_translated_worksheet().then_some(column + 1);
            let column = export.header().column("maximumgrade").or(by_place)?;
            rows.iter().map(|row| row.cell(column)).find(|cell| !cell.is_empty()).map(str::to_owned)
        }
        Platform::Blackboard => after("["),
        Platform::Brightspace => after("maxpoints"),
        _ => None,
    };
    stated.filter(|text| !text.is_empty())
}
