//! Brightspace: `41-620 - Jo Doe - Jan 31, 2030 1158 PM/`, or the same with ` - PA0.tar` after it.

use anyhow::Result;

use crate::intake::names;
use crate::intake::tree::Entry;
use crate::intake::upload::{Upload, renamed, take_parsed};
use crate::student::{Platform, Student, Submitted, parse_time};

/// The space before the dash is sometimes missing.
const SEPARATOR: &str = "- ";
/// A shorter number is part of a name, such as a group's.
const STUDENT_NUMBER_DIGITS: usize = 4;

pub fn count(entries: &[Entry]) -> usize {
    entries.iter().filter_map(|entry| parse(&entry.name)).count()
}

pub fn take(entries: &mut Vec<Entry>) -> Result<Vec<Upload>> {
    let parsed = take_parsed(entries, parse).into_iter();
    Ok(parsed.map(|((who, file), entry)| Upload::new(who, vec![renamed(entry, &file)])).collect())
}

/// The student, and the file's own name if it is not in a folder.
fn parse(name: &str) -> Option<(Student, String)> {
    let parts: Vec<_> = name.split(SEPARATOR).collect();
    let (id, assignment) = parts[0].trim_end().split_once('-')?;
    if !names::is_number(id) || !names::is_number(assignment) {
        return None;
    }
    // A name may hold the separator too, so the date is the first later part that looks like one.
    let is_date =
        |part| names::numbers(part).count() > 1 && names::numbers(part).any(|year| year.len() == 4);
    let date_at = (2..parts.len()).find(|&at| is_date(parts[at]))?;
    let (who, date) = (parts[1..date_at].join(SEPARATOR), parts[date_at].trim());
    let (name, student_number) = split_off_student_number(who.trim());
    let mut student = Student::new(Platform::Brightspace, id, &name);
    student.aliases.extend(student_number);
    student.arrival.submitted = parse_time(date).map(Submitted::Local);
    if student.arrival.submitted.is_none() {
        student.notes.push(format!("the date \"{date}\" was not understood"));
    }
    let (attempt, file) = parts.split_at(date_at + 1);
    let joint = if file.is_empty() { "/" } else { SEPARATOR };
    student.feedback_file = Some(format!("{}{joint}feedback.html", attempt.join(SEPARATOR)));
    Some((student, file.join(SEPARATOR)))
}

/// Schools put the number anywhere: `Doe Jo 101234567`, `N0123456 - Jo Doe`.
fn split_off_student_number(who: &str) -> (String, Option<String>) {
    let is_number =
        |word: &&str| names::numbers(word).any(|run| run.len() >= STUDENT_NUMBER_DIGITS);
    let Some(word) = who.split(' ').find(is_number) else { return (who.to_owned(), None) };
    let rest: Vec<_> = who.split(' ').filter(|other| *other != word).collect();
    let rest = rest.join(" ");
    let name = Some(rest.trim_matches([' ', '-', ','])).filter(|name| !name.is_empty());
    let number = word.trim_matches(|c: char| !c.is_alphanumeric());
    (name.unwrap_or(who).to_owned(), Some(number.to_owned()))
}
