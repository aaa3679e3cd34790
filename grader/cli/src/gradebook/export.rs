//! Recognising a platform's gradebook export, and the people in it.

use anyhow::{Context, Result, ensure};

use crate::spreadsheet::table::{Record, Table};
use crate::student::Platform;

/// Headings are in lower case, without spaces or punctuation.
const KNOWN_IDS: [&str; 11] = [
    "username",
    "orgdefinedid",
    "sisuserid",
    "sisloginid",
    "integrationid",
    "studentid",
    "idnumber",
    "sid",
    "login",
    "email",
    "emailaddress",
];
const WHOLE_NAMES: [&str; 4] = ["student", "studentname", "fullname", "name"];
const NAME_PARTS: [&str; 3] = ["firstname", "lastname", "surname"];

pub struct Export {
    pub table: Table,
    /// `Plain` for any other table that has a column of ids.
    pub platform: Platform,
    /// The header's index in the table's rows.
    pub header_row: usize,
    pub people: Vec<Person>,
    /// The columns that say who somebody is.
    pub identity_columns: Vec<usize>,
}

pub struct Person {
    /// The index in the table's rows.
    pub row: usize,
    pub name: String,
    /// The id that the platform's own downloads use.
    pub platform_id: String,
    /// Student numbers, logins and email addresses.
    pub other_ids: Vec<String>,
}

impl Export {
    /// `from_moodle` says that the grades are of a Moodle download.
    pub fn parse(file: &[u8], from_moodle: bool) -> Result<Self> {
        let (table, header_row, platform) =
            Table::with_header(file, |rows| platform_of(rows, from_moodle))?.context(
                "no header row names the students' ids. Expected ID (Canvas), Identifier (Moodle), \
                 Username (Blackboard) or OrgDefinedId (Brightspace). A Moodle worksheet in \
                 another language must have its identifiers in the first column",
            )?;
        Self::read(table, platform, header_row)
    }

    pub fn header(&self) -> &Record {
        &self.table.rows[self.header_row]
    }

    /// The row of `people[person]`.
    pub fn row_of(&self, person: usize) -> &Record {
        &self.table.rows[self.people[person].row]
    }

    /// Whether this is a Moodle worksheet whose headings we cannot read.
    pub fn is_translated_worksheet(&self) -> bool {
        is_translated_worksheet(self.platform, self.header())
    }

    fn read(table: Table, platform: Platform, header_row: usize) -> Result<Self> {
        let header = &table.rows[header_row];
        let mut other_ids = header.columns(&KNOWN_IDS);
        // In another language, a column is known by its place.
        let id_column = match platform {
            Platform::Canvas => header.column("id"),
            Platform::Moodle => header.column("identifier").or(Some(0)),
            Platform::Blackboard => header.column("username").or(Some(2)),
            _ => None,
        };
        other_ids.extend(id_column.filter(|_| platform == Platform::Blackboard));
        // Beside a column that says which id it holds, a bare ID may only number the rows.
        if platform == Platform::Plain && other_ids.is_empty() {
            other_ids.extend(header.column("id"));
        }
        let (whole, parts) = (header.columns(&WHOLE_NAMES), header.columns(&NAME_PARTS));
        let identity_columns =
            other_ids.iter().chain(&whole).chain(&parts).chain(&id_column).copied().collect();
        let mut names = if parts.len() > 1 { parts } else { [whole, parts].concat() };
        if names.is_empty() && is_translated_worksheet(platform, header) {
            names.push(1);
        }

        let mut people = Vec::new();
        for (index, row) in table.rows.iter().enumerate().skip(header_row + 1) {
            ensure!(
                row.cells.iter().skip(header.cells.len()).all(String::is_empty),
                "line {} has more cells than the header: is a quotation mark missing?",
                row.line
            );
            let filled = |columns: &[usize]| -> Vec<String> {
                let cells = columns.iter().map(|&column| row.cell(column).trim_start_matches('#'));
                cells.filter(|cell| !cell.is_empty()).map(str::to_owned).collect()
            };
            let mut platform_id = id_column.map_or("", |column| row.cell(column));
            if platform == Platform::Moodle {
                platform_id = split_identifier(platform_id).1;
            }
            let person = Person {
                row: index,
                name: filled(&names).join(" "),
                platform_id: platform_id.to_owned(),
                other_ids: filled(&other_ids),
            };
            // Canvas has rows that are nobody's, such as Points Possible.
            if !(person.platform_id.is_empty() && person.other_ids.is_empty()) {
                people.push(person);
            }
        }
        ensure!(
            !people.is_empty(),
            "it lists no students below the header on line {}",
            header.line
        );
        Ok(Self { table, platform, header_row, people, identity_columns })
    }
}

/// The platform whose header `rows` begins with.
fn platform_of(rows: &[Record], from_moodle: bool) -> Option<Platform> {
    let header = rows.first().filter(|header| header.cells.len() > 1)?;
    let has = |headings: &[&str]| !header.columns(headings).is_empty();
    let has_cell = |test: &dyn Fn(&str) -> bool| header.cells.iter().any(|cell| test(cell));
    Some(if has(&["identifier"]) {
        Platform::Moodle
    } else if has(&["orgdefinedid", "endoflineindicator"]) {
        Platform::Brightspace
    } else if has_cell(&|cell| cell.contains("] |") || cell.contains("[Total Pts")) {
        Platform::Blackboard
    } else if has(&["id"]) && has(&["student", "studentname", "lastname", "section"]) {
        Platform::Canvas
    } else if (from_moodle || !has(&KNOWN_IDS)) && lists_participants(rows) {
        Platform::Moodle
    } else if has(&KNOWN_IDS) || has(&["id"]) {
        Platform::Plain
    } else {
        return None;
    })
}

fn is_translated_worksheet(platform: Platform, header: &Record) -> bool {
    platform == Platform::Moodle && header.columns(&["identifier", "grade"]).len() < 2
}

/// Whether most rows below the first begin like `Participant 73`, in any language.
fn lists_participants(rows: &[Record]) -> bool {
    fn word(row: &Record) -> Option<&str> {
        let (word, number) = split_identifier(row.cell(0));
        // The `s` of `s1234567` is no word.
        (word.chars().count() > 2 && !number.is_empty()).then_some(word)
    }
    let Some(first) = rows.get(1).and_then(word) else { return false };
    let alike = rows.iter().filter(|row| word(row) == Some(first)).count();
    !rows[0].cell(0).contains(|c: char| c.is_ascii_digit())
        && !rows[0].columns(&KNOWN_IDS).contains(&0)
        && 2 * alike >= rows.len()
}

/// The word and the number of `Participant 73`.
pub fn split_identifier(cell: &str) -> (&str, &str) {
    cell.split_at(cell.trim_end_matches(|c: char| c.is_ascii_digit()).len())
}
