//! An attempt as a platform names it, and what the platforms' readers share.

use super::tree::Entry;
use crate::student::{Student, Submitted};

/// Some or all of the files of one attempt.
pub struct Upload {
    pub student: Student,
    pub files: Vec<Entry>,
    /// Equal for the parts of one attempt, and greater for a later attempt.
    pub order: Option<Order>,
    /// The input that it came from.
    pub origin: String,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Order {
    Time(Submitted),
    Serial(u64),
}

impl Upload {
    pub fn new(student: Student, files: Vec<Entry>) -> Self {
        Self {
            order: student.arrival.submitted.map(Order::Time),
            student,
            files,
            origin: String::new(),
        }
    }

    pub fn join(mut self, other: Self) -> Self {
        self.files.extend(other.files);
        self
    }
}

/// The longest start, ending in `separator`, that different `names` all share.
pub fn shared_prefix<'a>(names: impl Iterator<Item = &'a str> + Clone, separator: char) -> &'a str {
    match (names.clone().min(), names.max()) {
        (Some(first), Some(last)) if first != last => {
            let mut starts = first.rmatch_indices(separator).map(|(at, _)| &first[..=at]);
            starts.find(|start| *start != first && last.starts_with(start)).unwrap_or("")
        }
        _ => "",
    }
}

/// Takes out the entries whose names `parse` understands.
pub fn take_parsed<T>(
    entries: &mut Vec<Entry>,
    parse: impl Fn(&str) -> Option<T>,
) -> Vec<(T, Entry)> {
    let mut parsed = Vec::new();
    for entry in std::mem::take(entries) {
        match parse(&entry.name) {
            Some(name) => parsed.push((name, entry)),
            None => entries.push(entry),
        }
    }
    parsed
}

/// An entry under the name that its student gave it, if the platform's name for it holds one.
pub fn renamed(entry: Entry, original: &str) -> Entry {
    if original.is_empty() { entry } else { Entry { name: original.to_owned(), ..entry } }
}
