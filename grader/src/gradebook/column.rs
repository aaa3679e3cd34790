//! Choosing the column to fill, and finding its maximum.

use anyhow::{Context, Result, bail, ensure};

use super::export::{Export, squeezed};
use super::numbers;
use crate::intake::Platform;

pub struct Column {
    pub index: usize,
    pub heading: String,
    /// Unless the export gives none, or 0.
    pub maximum: Option<f64>,
}

pub fn choose(export: &Export, wanted: Option<&str>) -> Result<Column> {
    let headings = &export.header().cells;
    let open = (0..headings.len()).filter(|index| !export.identity_columns.contains(index));
    let title_of = |index: usize| title(export.platform, &headings[index]);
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
    let index = match (fitting.as_slice(), wanted) {
        (&[index], _) => index,
        ([], _) if graded.is_empty() => {
            bail!("it has no such grade column: create the assignment first, and export again")
        }
        ([], Some(wanted)) => bail!("no column is called \"{wanted}\". It has:{}", list(&graded)),
        ([], None) => bail!("say which column to fill with --column:{}", list(&graded)),
        (several, _) => bail!("give one of these in full with --column:{}", list(several)),
    };

    let heading = headings[index].clone();
    let is_shown_otherwise =
        ["Percentage]", "Letter]", "Incomplete]"].iter().any(|s| heading.contains(s));
    let has_scale = export.platform == Platform::Moodle && export.column("scale").is_some();
    ensure!(
        !is_shown_otherwise && !has_scale,
        "\"{heading}\" does not hold points: make it show a score, and export again"
    );
    let maximum = stated_maximum(export, index).map(|text| {
        numbers::parse(text)
            .with_context(|| format!("cannot tell the maximum of \"{heading}\" from \"{text}\""))
    });
    let maximum = maximum.transpose()?.filter(|maximum| *maximum > 0.0);
    Ok(Column { index, heading, maximum })
}

/// The assignment's title, if this is the heading of a column that takes grades.
fn title(platform: Platform, heading: &str) -> Option<&str> {
    let before = |marker: &str| {
        let at = heading.to_ascii_lowercase().rfind(marker)?;
        Some(heading[..at].trim_end())
    };
    match platform {
        Platform::Canvas => {
            let (title, id) = heading.strip_suffix(')')?.rsplit_once('(')?;
            id.parse::<u64>().ok().map(|_| title.trim_end())
        }
        Platform::Moodle => heading.eq_ignore_ascii_case("grade").then_some(heading),
        // A calculated column's maximum is "up to" some number.
        Platform::Blackboard => before("[").filter(|_| before(": up to").is_none()),
        Platform::Brightspace => before(" points grade"),
        _ => Some(heading),
    }
}

fn names_the_course(title: &str) -> bool {
    let title = squeezed(title);
    let mut after_pa0 = title.split("pa0").skip(1);
    title.contains("queens")
        || after_pa0.any(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()))
}

fn stated_maximum(export: &Export, column: usize) -> Option<&str> {
    let heading = export.header().cell(column);
    let rows = &export.table.rows[export.header_row + 1..];
    let after = |marker: &str| {
        let rest = &heading[heading.to_ascii_lowercase().rfind(marker)? + marker.len()..];
        rest.split([' ', ':', '>', ']']).find(|word| word.starts_with(|c: char| c.is_ascii_digit()))
    };
    match export.platform {
        // In another language, Points Possible is the row above the students that has a number.
        Platform::Canvas => {
            let labelled = rows.iter().find(|row| squeezed(row.cell(0)) == "pointspossible");
            let mut above = rows[..export.people[0].row - export.header_row - 1].iter();
            let row = labelled.or(above.find(|row| numbers::parse(row.cell(column)).is_some()))?;
            Some(row.cell(column)).filter(|cell| !cell.is_empty())
        }
        Platform::Moodle => {
            let in_another_language = export.column("identifier").is_none().then_some(column + 1);
            let column = export.column("maximumgrade").or(in_another_language)?;
            rows.iter().map(|row| row.cell(column)).find(|cell| !cell.is_empty())
        }
        Platform::Blackboard => after("["),
        Platform::Brightspace => after("maxpoints"),
        _ => None,
    }
}
