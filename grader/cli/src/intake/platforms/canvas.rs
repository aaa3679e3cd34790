//! Canvas: `doejo_LATE_41_907_PA0.tar` is name, late mark, user id, file id and file.

use std::collections::{BTreeMap, HashMap};

use anyhow::Result;

use crate::intake::names;
use crate::intake::tree::Entry;
use crate::intake::upload::{Order, Upload, renamed, take_parsed};
use crate::student::{Arrival, Platform, Student};

/// Groups are numbered below this.
const MOST_GROUPS: u64 = 100;

/// One way to read an entry's name.
struct Name {
    student: Student,
    /// A text or link entry has none.
    file_id: Option<u64>,
    original: String,
}

impl Name {
    fn user_id(&self) -> Option<u64> {
        self.student.id.as_ref().parse().ok()
    }
}

pub fn count(entries: &[Entry]) -> usize {
    let known = KnownIds::among(entries);
    let parsed: Vec<_> = entries.iter().filter_map(|entry| parse(&entry.name, &known)).collect();
    // `pa0_2030_11_jo.tar` and `pa0_2030_11_al.tar` only look like Canvas: no file id repeats there.
    let mut files = HashMap::new();
    let is_consistent = parsed.iter().all(|name| {
        let file = (&name.student.id, names::without_archive_ending(&name.original));
        name.file_id.is_none_or(|id| *files.entry(id).or_insert(file) == file)
    });
    // Nor does one student hand in all of many archives, as `lab_1_1001_jo.tar` would have it.
    let archives = parsed.iter().filter(|name| names::has_archive_ending(&name.original)).count();
    let is_one_student = parsed.iter().all(|name| name.student.id == parsed[0].student.id);
    if is_consistent && !(is_one_student && archives > 2) { parsed.len() } else { 0 }
}

/// A download holds one attempt of each student. Between downloads, a newer file has a higher id.
pub fn take(entries: &mut Vec<Entry>) -> Result<Vec<Upload>> {
    let mut uploads = BTreeMap::new();
    let known = KnownIds::among(entries);
    let parsed = take_parsed(entries, |name| parse(name, &known));
    for (Name { student, file_id, original }, entry) in parsed {
        let feedback_file = student.feedback_file.clone();
        let upload = uploads.entry(student.id.clone()).or_insert(Upload::new(student, Vec::new()));
        if names::has_archive_ending(&original) || upload.student.feedback_file.is_none() {
            upload.student.feedback_file = feedback_file;
        }
        upload.order = upload.order.max(file_id.map(Order::Serial));
        upload.files.push(renamed(entry, &without_repeat_mark(&original)));
    }
    Ok(uploads.into_values().collect())
}

/// The user id and the file id of each name that can be read in one way only.
struct KnownIds(Vec<(u64, u64)>);

impl KnownIds {
    fn among(entries: &[Entry]) -> Self {
        let ids = |entry: &Entry| match readings(&entry.name).as_slice() {
            [only] => only.user_id().zip(only.file_id),
            _ => None,
        };
        Self(entries.iter().filter_map(ids).collect())
    }

    /// How unlike the rest of the class a reading's ids are, unless its file id is like none.
    /// Files are numbered as they arrive, so theirs lie much closer together than users' ids.
    fn distance(&self, name: &Name) -> Option<f64> {
        let (user, file) = name.user_id().zip(name.file_id)?;
        let doublings = |a: u64, b: u64| (a as f64 / b as f64).log2().abs();
        let near = self.0.iter().filter(|known| doublings(file, known.1) < 1.0);
        near.map(|known| doublings(user, known.0) + 10.0 * doublings(file, known.1))
            .reduce(f64::min)
    }
}

/// A group's name may end in a number, and a file's may begin with one: `team_1_4101_90701_PA0.tar`
/// and `doejo_41_907_2030_PA0.tar`. The rest of the class decides, or else the numbers' sizes.
fn parse(name: &str, known: &KnownIds) -> Option<Name> {
    let mut readings = readings(name);
    let last = readings.len().checked_sub(1)?;
    if last == 0 {
        return readings.pop();
    }
    let distances = (0..=last).filter_map(|at| Some((at, known.distance(&readings[at])?)));
    let nearest = distances.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(at, _)| at);
    let by_size = || readings.windows(2).position(|pair| !is_group_number(&pair[0], &pair[1]));
    Some(readings.swap_remove(nearest.or_else(by_size).unwrap_or(last)))
}

/// Whether the user id of `name` is too small to be one, beside the ids of the `next` reading.
fn is_group_number(name: &Name, next: &Name) -> bool {
    let (Some(number), Some(user)) = (name.user_id(), next.user_id()) else { return false };
    let is_small = number < 10 || (number < MOST_GROUPS && user.ilog10() > number.ilog10() + 1);
    // A file id has a few more digits than a user id. A student number has many more.
    let is_file_id = |file: u64| file > user && file.ilog10() <= user.ilog10() + 3;
    is_small && !name.student.arrival.late && next.file_id.is_none_or(is_file_id)
}

/// From left to right.
fn readings(name: &str) -> Vec<Name> {
    let parts: Vec<_> = name.split('_').collect();
    let is_id = |part: &str| names::is_number(part) && !part.starts_with('0');
    let read_at = |at: usize| {
        let (before, id, after) = (&parts[..at], parts[at], &parts[at + 1..]);
        let (file_id, original) = match after {
            [page @ ("text.html" | "link.html")] => (None, (*page).to_owned()),
            [file_id, rest @ ..] if is_id(file_id) && !rest.is_empty() => {
                (Some(file_id.parse().ok()?), rest.join("_"))
            }
            _ => return None,
        };
        let (who, late) = match before {
            ["anon"] => (format!("anon_{id}"), false),
            ["LATE", "anon"] => (format!("anon_{id}"), true),
            _ if !is_id(id) => return None,
            [who @ .., "LATE" | "late"] if !who.is_empty() => (who.join("_"), true),
            who => (who.join("_"), false),
        };
        let is_anonymous = who == format!("anon_{id}");
        if !is_anonymous && who.contains(|c: char| c.is_ascii_uppercase() || " -.".contains(c)) {
            return None;
        }
        let mut student = Student::new(Platform::Canvas, id, &who);
        if late {
            student.arrival = Arrival { late, ..Arrival::default() };
        }
        // Canvas reads the first two numbers, and gives the file the name of the student's own.
        let owner = if is_anonymous { "anon" } else { "student" };
        let ending = original.rsplit_once('.').map_or("txt", |(_, ending)| ending).to_lowercase();
        let ending = if ending.chars().all(char::is_alphanumeric) { &ending } else { "txt" };
        student.feedback_file =
            file_id.map(|file| format!("{owner}_{id}_{file}_feedback.{ending}"));
        Some(Name { student, file_id, original })
    };
    (1..parts.len().saturating_sub(1)).filter_map(read_at).collect()
}

/// Canvas turns a second `queens.c` into `queens-1.c`, or adds a UUID, and a C file is known by
/// its name.
fn without_repeat_mark(original: &str) -> String {
    let stem = names::without_ending(original);
    let plain = without_uuid(stem);
    let numbered = plain.rsplit_once('-').filter(|(_, mark)| names::is_number(mark));
    let restored = numbered.map_or(plain, |(plain, _)| plain).to_owned() + &original[stem.len()..];
    if names::is_c(&restored) { restored } else { original.to_owned() }
}

fn without_uuid(stem: &str) -> &str {
    let strip_group = |text, digits| {
        let (before, group) = str::rsplit_once(text, '-')?;
        (group.len() == digits && group.bytes().all(|b| b.is_ascii_hexdigit())).then_some(before)
    };
    [12, 4, 4, 4, 8].into_iter().try_fold(stem, strip_group).unwrap_or(stem)
}
