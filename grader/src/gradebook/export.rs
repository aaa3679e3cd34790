//! Recognising a platform's gradebook export, and the people in it.

use anyhow::{Result, bail, ensure};

use super::table::{Row, SEPARATORS, Table};
use crate::intake::Platform;

/// How far down the header may be, below a title or notes.
const HEADER_WITHIN_ROWS: usize = 30;
/// Headings as [`squeezed`] gives them.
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
const NAMES: [&str; 6] = ["student", "studentname", "fullname", "firstname", "lastname", "surname"];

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
    /// In a Moodle assignment that teams hand in.
    pub team: Option<String>,
}

impl Export {
    /// `column` helps to find the header of a Moodle worksheet in another language.
    pub fn parse(file: &[u8], column: Option<&str>) -> Result<Self> {
        ensure!(
            !file.starts_with(b"PK\x03\x04") && !file.starts_with(b"\xd0\xcf\x11\xe0"),
            "it is a workbook: save it as CSV"
        );
        for separator in SEPARATORS {
            let table = Table::parse(file, separator)?;
            let mut top = 0..table.rows.len().min(HEADER_WITHIN_ROWS);
            let header = top.find_map(|at| Some((at, platform_of(&table.rows[at..], column)?)));
            if let Some((header_row, platform)) = header {
                return Self::read(table, platform, header_row);
            }
        }
        bail!(
            "no header row names the students' ids. Expected ID (Canvas), Identifier (Moodle), \
             Username (Blackboard) or OrgDefinedId (Brightspace). \
             For a Moodle worksheet in another language, name the grade's column with --column"
        )
    }

    pub fn header(&self) -> &Row {
        &self.table.rows[self.header_row]
    }

    /// Whether the header has this English heading, and where.
    pub fn column(&self, heading: &str) -> Option<usize> {
        columns(self.header(), &[heading]).first().copied()
    }

    fn read(table: Table, platform: Platform, header_row: usize) -> Result<Self> {
        let header = &table.rows[header_row];
        let find = |heading| columns(header, &[heading]).first().copied();
        // In another language, a column is known by its place.
        let id_column = match platform {
            Platform::Canvas => find("id"),
            Platform::Moodle => find("identifier").or(Some(0)),
            Platform::Blackboard => find("username").or(Some(2)),
            _ => None,
        };
        let mut other_ids = columns(header, &KNOWN_IDS);
        other_ids.extend(id_column.filter(|_| platform == Platform::Blackboard));
        let names = columns(header, &NAMES);
        let team = ["group", "gruppe", "groupe", "grupo", "gruppo", "groep"];
        let team = columns(header, &team).first().copied().filter(|_| platform == Platform::Moodle);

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
                platform_id = participant_number(platform_id).unwrap_or("");
            }
            let person = Person {
                row: index,
                name: filled(&names).join(" "),
                platform_id: platform_id.to_owned(),
                other_ids: filled(&other_ids),
                team: team.map(|column| row.cell(column).to_owned()),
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
        let identity_columns =
            other_ids.into_iter().chain(names).chain(id_column).chain(team).collect();
        Ok(Self { table, platform, header_row, people, identity_columns })
    }
}

/// The platform whose header `rows` begins with.
fn platform_of(rows: &[Row], grade_column: Option<&str>) -> Option<Platform> {
    let header = rows.first().filter(|header| header.cells.len() > 1)?;
    let has = |headings: &[&str]| !columns(header, headings).is_empty();
    let has_cell = |test: &dyn Fn(&str) -> bool| header.cells.iter().any(|cell| test(cell));
    let is_numbered = rows.get(1).is_some_and(|row| participant_number(row.cell(0)).is_some());
    Some(if has(&["identifier"]) {
        Platform::Moodle
    } else if has(&["orgdefinedid", "endoflineindicator"]) {
        Platform::Brightspace
    } else if has_cell(&|cell| cell.contains("] |") || cell.contains("[Total Pts")) {
        Platform::Blackboard
    } else if has(&["id"]) && has(&["student", "studentname", "lastname", "section"]) {
        Platform::Canvas
    } else if has(&KNOWN_IDS) {
        Platform::Plain
    } else if is_numbered && has(&[&squeezed(grade_column?)]) {
        Platform::Moodle
    } else {
        return None;
    })
}

/// The 73 of `Participant 73`, whose word follows the interface language.
fn participant_number(cell: &str) -> Option<&str> {
    let word = cell.trim_end_matches(|c: char| c.is_ascii_digit());
    Some(&cell[word.len()..]).filter(|number| !number.is_empty())
}

fn columns(header: &Row, headings: &[&str]) -> Vec<usize> {
    let is_wanted = |&column: &usize| headings.contains(&squeezed(header.cell(column)).as_str());
    (0..header.cells.len()).filter(is_wanted).collect()
}

/// A heading without its letter case, spaces and punctuation.
pub fn squeezed(heading: &str) -> String {
    heading.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect()
}
