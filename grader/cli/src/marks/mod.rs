//! People's decisions, from the sheets in the class folder's `marks/`.

mod blank;
mod partners;
mod sheet;

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Result, anyhow, bail, ensure};
use queens_checks::points::Points;

pub use self::blank::blank_sheet;
pub use self::sheet::HEADINGS;
use self::sheet::{Column, SheetRow};
use crate::intake::{self, Roster};
use crate::student::StudentId;

pub const FOLDER: &str = "marks";
const MOST_ERRORS: usize = 20;

/// What the sheets say of one student.
#[derive(Clone, Default)]
pub struct Marks {
    /// Each with the row that first gave it.
    numbers: BTreeMap<Column, (f64, String)>,
    pub comments: Vec<String>,
    /// Each row that gave points or a comment, and the `code` that it was given to.
    pub codes: Vec<(String, String)>,
    /// Several, if they are for different code. The student's own come before a partner's.
    pub days_late: Vec<DaysLate>,
}

/// A marker's own count of the days.
#[derive(Clone)]
pub struct DaysLate {
    pub days: u32,
    pub place: String,
    pub code: Option<String>,
}

impl Marks {
    pub fn item(&self, name: &str) -> Option<Points> {
        self.number(Column::Item(name.into())).map(Points::from)
    }

    pub fn adjust(&self) -> f64 {
        self.number(Column::Adjust).unwrap_or_default()
    }

    /// A row that gave points, if any did.
    pub fn place_of_points(&self) -> Option<&str> {
        self.numbers.values().next().map(|(_, place)| place.as_str())
    }

    fn number(&self, column: Column) -> Option<f64> {
        self.numbers.get(&column).map(|&(number, _)| number)
    }

    fn take_in(&mut self, row: &SheetRow) -> Result<()> {
        for (column, number) in &row.numbers {
            let agrees = |first: f64, number: f64, place: &str| {
                let student = &row.student;
                ensure!(
                    first == number,
                    "{column} is {number} for {student}, but {first} in {place}"
                );
                Ok(())
            };
            if *column == Column::DaysLate {
                let (place, code) = (row.place.clone(), row.code.clone());
                let is_rival =
                    |it: &&DaysLate| code.is_none() || it.code.is_none() || it.code == code;
                for rival in self.days_late.iter().filter(is_rival) {
                    agrees(rival.days.into(), number.ceil(), &rival.place)?;
                }
                self.days_late.push(DaysLate { days: number.ceil() as u32, place, code });
            } else {
                let (first, place) =
                    self.numbers.entry(column.clone()).or_insert((*number, row.place.clone()));
                agrees(*first, *number, place)?;
            }
        }
        self.comments
            .extend(row.comment.clone().filter(|comment| !self.comments.contains(comment)));
        let has_marks =
            row.comment.is_some() || row.numbers.iter().any(|it| it.0 != Column::DaysLate);
        self.codes
            .extend(row.code.clone().filter(|_| has_marks).map(|code| (row.place.clone(), code)));
        Ok(())
    }

    /// A partner's marks stand wherever a student has none of their own.
    fn or(mut self, partner: &Marks) -> Marks {
        self.numbers = partner.numbers.clone().into_iter().chain(self.numbers).collect();
        if self.comments.is_empty() {
            self.comments.clone_from(&partner.comments);
        }
        self.codes.extend_from_slice(&partner.codes);
        self.days_late.extend_from_slice(&partner.days_late);
        self
    }
}

/// Every file in `marks/`, but for what editors keep beside an open one.
pub fn files(class: &Path) -> io::Result<Vec<PathBuf>> {
    let entries = match fs::read_dir(class.join(FOLDER)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries?.collect::<io::Result<Vec<_>>>()?,
    };
    let is_shown =
        |name: &str| !intake::is_hidden(name) && !name.starts_with('~') && !name.ends_with('~');
    let shown = entries.iter().filter(|entry| is_shown(&entry.file_name().to_string_lossy()));
    let mut paths: Vec<PathBuf> = shown.map(fs::DirEntry::path).collect();
    paths.sort();
    Ok(paths)
}

/// Reads the sheets, and gives partners their place in the roster. `max` bounds an adjustment.
pub fn read(
    files: &[PathBuf],
    (items, max): (&BTreeMap<String, Points>, Points),
    roster: &mut Roster,
    warnings: &mut Vec<String>,
) -> Result<HashMap<StudentId, Marks>> {
    let (mut rows, mut errors) = (Vec::new(), Vec::new());
    for path in files {
        if path.extension().is_none_or(|ending| !ending.eq_ignore_ascii_case("csv")) {
            warnings.push(format!("Not read: {}. Save each sheet as CSV.", path.display()));
            continue;
        }
        match sheet::read(path, items, max, warnings) {
            Ok(read) => read.into_iter().for_each(|row| match row {
                Ok(row) => rows.push(row),
                Err(error) => errors.push(error),
            }),
            Err(error) => errors.push(error.context(path.display().to_string())),
        }
    }
    errors.extend(partners::pair(&rows, roster));

    let mut marks: HashMap<StudentId, Marks> = HashMap::new();
    for row in &rows {
        let unknown =
            || anyhow!("no student has the id {:?}. Use the one in grades.csv", row.student);
        let found = roster.find(&row.student).and_then(|id| id.ok_or_else(unknown));
        let taken = found.and_then(|id| marks.entry(id).or_default().take_in(row));
        errors.extend(
            taken
                .err()
                .filter(|_| row.same_as.is_none() || errors.is_empty())
                .map(|error| error.context(row.place.clone())),
        );
    }
    if !errors.is_empty() {
        let more = errors.len().saturating_sub(MOST_ERRORS);
        let lines = errors.iter().take(MOST_ERRORS).map(|error| format!("\n  {error:#}"));
        let more = (more > 0).then(|| format!("\n  and {more} more"));
        bail!(
            "no grade has changed, as the marking sheets need mending:{}",
            String::from_iter(lines.chain(more))
        );
    }
    for student in roster.students() {
        if let Some(partner) = student.same_as.as_ref().and_then(|id| marks.get(id)) {
            let own = marks.get(&student.id).cloned().unwrap_or_default();
            marks.insert(student.id.clone(), own.or(partner));
        }
    }
    Ok(marks)
}
