//! Putting each grade in its cell, and accounting for everybody who got none.

use std::collections::{BTreeMap, HashSet};

use anyhow::{Result, bail};

use crate::gradebook::column::Column;
use crate::gradebook::export::{Export, Person};
use crate::gradebook::identity::Match;
use crate::gradebook::matching::match_students;
use crate::results::{Flag, Results, Row};
use crate::spreadsheet::numbers;
use crate::spreadsheet::table::Cells;
use crate::student::{Platform, Student};

pub struct Filled {
    pub cells: Cells,
    /// For each cell: the index of its row in the results, and of its person in the export.
    pub people: Vec<(usize, usize)>,
    /// Lines for the instructor.
    pub summary: Vec<String>,
}

/// Why somebody is named in the summary, most urgent first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Remark {
    Ambiguous,
    Unconfirmed,
    NotFinal,
    MarkedEarlierCode,
    NotInExport,
    NoScore,
    NoSubmission,
    Excused,
    Replaced,
    Capped,
    ByName,
}

impl Remark {
    fn heading(self) -> &'static str {
        match self {
            Self::Ambiguous => "Not filled, as it is unclear whose row is whose",
            Self::Unconfirmed => "Not filled, as the number fits but the name does not",
            Self::NotFinal => "Not final, so left as it was",
            Self::MarkedEarlierCode => "Filled, but with marks for earlier work",
            Self::NotInExport => "Handed in, but not in the export",
            Self::NoScore => "No score, so left as it was",
            Self::NoSubmission => "In the export, with no submission",
            Self::Excused => "Excused, so left as it was",
            Self::Replaced => "An earlier grade was replaced",
            Self::Capped => "Cut to the maximum, as Moodle drops a grade above it",
            Self::ByName => "Matched by name, as the export has no id of theirs",
        }
    }
}

struct Filling<'a> {
    export: &'a Export,
    column: &'a Column,
    /// From our points to the column's.
    scale: f64,
    cells: Cells,
    people: Vec<(usize, usize)>,
    remarks: BTreeMap<Remark, Vec<String>>,
}

pub fn fill(export: &Export, column: &Column, results: &Results) -> Result<Filled> {
    let students: Vec<_> = results.students.iter().map(|row| &row.student).collect();
    let matches = match_students(export, column.index, &students);
    if matches.iter().all(|found| matches!(found, Match::Missing | Match::Unconfirmed(_))) {
        bail!(
            "none of the {} graded students is in it. {}: \
             export this assignment again, with the students' ids and names",
            students.len(),
            why_nobody_matches(export, &students, &matches)
        );
    }

    let ours = f64::from(results.max);
    let other_maximum = column.maximum.filter(|&theirs| theirs != ours && ours > 0.0);
    let mut filling = Filling {
        export,
        column,
        scale: other_maximum.map_or(1.0, |theirs| theirs / ours),
        cells: Cells::new(),
        people: Vec::new(),
        remarks: BTreeMap::new(),
    };
    let mut accounted_for = HashSet::<usize>::new();
    for (index, (row, found)) in results.students.iter().zip(&matches).enumerate() {
        filling.add(index, row, found);
        accounted_for.extend(if let Match::Ambiguous(people) = found {
            people
        } else {
            found.certain()
        });
    }
    for (_, person) in
        export.people.iter().enumerate().filter(|(at, _)| !accounted_for.contains(at))
    {
        filling.remark(Remark::NoSubmission, label(id_of(person), &person.name));
    }

    let (filled, all) = (filling.cells.len(), export.people.len());
    let mut summary =
        vec![format!("Filled \"{}\" for {filled} of {all} students.", column.heading)];
    summary.extend(other_maximum.map(|theirs| {
        format!(
            "The column is out of {theirs} and the rubric out of {ours}, so the grades are scaled."
        )
    }));
    if column.maximum.is_none() {
        summary.push(format!("The export gives no maximum, so the grades are out of {ours}."));
    }
    summary.extend(upload_advice(export));
    let is_penalised =
        |&(index, _): &(usize, usize)| results.students[index].penalty != Default::default();
    if export.platform == Platform::Canvas && filling.people.iter().any(is_penalised) {
        summary.push(
            "Late penalties are already taken off. Canvas's own late policy would deduct again: turn it off before you upload.".into(),
        );
    }
    for (remark, lines) in filling.remarks {
        summary.extend(listed(remark.heading(), &lines));
    }
    Ok(Filled { cells: filling.cells, people: filling.people, summary })
}

/// A list under its heading, unless it is empty.
pub fn listed(heading: &str, lines: &[String]) -> Vec<String> {
    let top = [String::new(), format!("{heading} ({}):", lines.len())].into_iter();
    top.filter(|_| !lines.is_empty()).chain(lines.iter().map(|line| format!("  {line}"))).collect()
}

fn why_nobody_matches(export: &Export, students: &[&Student], matches: &[Match]) -> String {
    let unconfirmed = students.iter().zip(matches).find_map(|(student, found)| match found {
        Match::Unconfirmed(person) => Some((student, *person)),
        _ => None,
    });
    match unconfirmed {
        Some((Student { id, name, .. }, person)) => {
            format!("{id} is {name} in the grades, but {}", name_on_line(export, person))
        }
        None => format!(
            "The ids are like {} in the grades and {} here",
            students.first().map_or("", |student| student.id.as_ref()),
            export.people.first().map_or("", id_of),
        ),
    }
}

fn name_on_line(export: &Export, person: usize) -> String {
    let name = Some(export.people[person].name.as_str()).filter(|name| !name.is_empty());
    format!("line {} has {}", export.row_of(person).line, name.unwrap_or("no name"))
}

impl Filling<'_> {
    fn add(&mut self, index: usize, row: &Row, found: &Match) {
        let Student { id, name, .. } = &row.student;
        let who = label(id.as_ref(), name);
        if let Some(why) = row.why_not_final() {
            return self.remark(Remark::NotFinal, format!("{who}: {why}"));
        }
        let grade = row.total.map(|total| f64::from(total) * self.scale);
        let shown = grade.map_or(row.status.to_string(), |grade| {
            numbers::format(grade, self.column.decimal_mark)
        });
        match (found, grade) {
            (Match::Missing, _) => self.remark(Remark::NotInExport, format!("{who}: {shown}")),
            (Match::Ambiguous(people), _) => {
                let line = |&person: &usize| self.export.row_of(person).line.to_string();
                let lines: Vec<_> = people.iter().take(10).map(line).collect();
                self.remark(
                    Remark::Ambiguous,
                    format!("{who}: {shown} (line {})", lines.join(" or ")),
                );
            }
            (Match::Unconfirmed(person), _) => {
                let theirs = name_on_line(self.export, *person);
                self.remark(Remark::Unconfirmed, format!("{who}: {shown} ({theirs})"));
            }
            (_, None) => self.remark(Remark::NoScore, format!("{who}: {shown}")),
            (_, Some(grade)) => {
                for &person in found.certain() {
                    self.write((index, person), grade, &who);
                }
                for why in row.flagged(&[Flag::MarkedEarlierCode]) {
                    self.remark(Remark::MarkedEarlierCode, format!("{who}: {why}"));
                }
                if let Match::ByName(_) = found {
                    self.remark(Remark::ByName, who);
                }
            }
        }
    }

    fn write(&mut self, (index, person): (usize, usize), mut grade: f64, who: &str) {
        let row = self.export.people[person].row;
        let old = self.export.table.rows[row].cell(self.column.index);
        if ["ex", "excused", "exempt"].contains(&old.to_lowercase().as_str()) {
            return self.remark(Remark::Excused, who.to_owned());
        }
        if self.export.platform == Platform::Moodle
            && let Some(maximum) = self.column.maximum
            && grade > maximum + 0.004
        {
            self.remark(
                Remark::Capped,
                format!("{who}: {}", numbers::format(grade, self.column.decimal_mark)),
            );
            grade = maximum;
        }
        let new = numbers::format(grade, self.column.decimal_mark);
        if old.contains(|c: char| c.is_ascii_digit()) && !numbers::may_be(old, grade) {
            self.remark(Remark::Replaced, format!("{who}: {old} is now {new}"));
        }
        self.cells.insert(row, [(self.column.index, new)].into());
        self.people.push((index, person));
    }

    fn remark(&mut self, remark: Remark, line: String) {
        self.remarks.entry(remark).or_default().push(line);
    }
}

/// What a spreadsheet program or a person did to the export that its platform may refuse.
fn upload_advice(export: &Export) -> Option<String> {
    let accepted: &[u8] = match export.platform {
        Platform::Canvas => b",;",
        Platform::Blackboard => b",\t",
        Platform::Moodle | Platform::Brightspace => b",",
        _ => return None,
    };
    let platform = export.platform;
    if export.header_row > 0 {
        let line = export.header().line;
        Some(format!(
            "Delete what is above line {line} before uploading: {platform} wants the header first."
        ))
    } else if !accepted.contains(&export.table.separator) {
        Some(format!(
            "{platform} expects commas between cells. If it refuses the file, fill a fresh export."
        ))
    } else {
        None
    }
}

fn id_of(person: &Person) -> &str {
    let mut ids = [&person.platform_id].into_iter().chain(&person.other_ids);
    ids.find(|id| !id.is_empty()).map_or("", String::as_str)
}

pub fn label(id: &str, name: &str) -> String {
    if name.is_empty() || name == id { id.to_owned() } else { format!("{name} ({id})") }
}
