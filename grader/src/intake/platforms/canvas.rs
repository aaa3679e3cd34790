//! Canvas: `doejo_LATE_41_907_PA0.tar` is name, late mark, user id, file id and file.

use std::collections::{BTreeMap, HashMap};

use anyhow::Result;

use super::{Entry, Order, Platform, Student, Upload, names, renamed, take_parsed};

struct Name {
    student: Student,
    /// A text or link entry has none.
    file_id: Option<u64>,
    original: String,
}

pub fn count(entries: &[Entry]) -> usize {
    let parsed: Vec<_> = entries.iter().filter_map(|entry| parse(&entry.name)).collect();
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
    for (Name { student, file_id, original }, entry) in take_parsed(entries, parse) {
        let upload = uploads.entry(student.id.clone()).or_insert(Upload::new(student, Vec::new()));
        upload.order = upload.order.max(file_id.map(Order::Serial));
        upload.files.push(renamed(entry, &without_repeat_mark(&original)));
    }
    Ok(uploads.into_values().collect())
}

fn parse(name: &str) -> Option<Name> {
    let parts: Vec<_> = name.split('_').collect();
    let is_id = |part: &str| names::is_number(part) && !part.starts_with('0');
    (1..parts.len().saturating_sub(1)).find_map(|at| {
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
        Some(Name {
            student: Student { late, ..Student::new(Platform::Canvas, id, &who) },
            file_id,
            original,
        })
    })
}

/// Canvas turns a second `queens.c` into `queens-1.c`, and a C file is known by its name.
fn without_repeat_mark(original: &str) -> String {
    let stem = names::without_ending(original);
    match stem.rsplit_once('-') {
        Some((plain, mark)) if names::is_c(original) && names::is_number(mark) => {
            format!("{plain}{}", &original[stem.len()..])
        }
        _ => original.to_owned(),
    }
}
