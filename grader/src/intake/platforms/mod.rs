//! Reading who a submission belongs to from the way its platform names it.

mod blackboard;
mod brightspace;
mod canvas;
mod gradescope;
mod moodle;

use anyhow::Result;

use super::tree::{Entry, Node};
use super::{Platform, Student, Submitted, layout, names};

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
    fn new(student: Student, files: Vec<Entry>) -> Self {
        Self { order: student.submitted.map(Order::Time), student, files, origin: String::new() }
    }

    pub fn join(mut self, other: Self) -> Self {
        self.files.extend(other.files);
        self
    }
}

/// Takes the entries that it recognises out of the list.
type Reader = fn(&mut Vec<Entry>) -> Result<Vec<Upload>>;
type Counter = fn(&[Entry]) -> usize;

const PLATFORMS: [(Counter, Reader); 5] = [
    (canvas::count, canvas::take),
    (brightspace::count, brightspace::take),
    (blackboard::count, blackboard::take),
    (moodle::count, moodle::take),
    (gradescope::count, gradescope::take),
];

/// One platform reads the whole folder, so that no student's file name passes for another's.
/// Of two that recognise equally many entries, the later one has the more particular pattern.
fn reader_for(entries: &[Entry]) -> Option<Reader> {
    let counted = PLATFORMS.iter().map(|(count, take)| (count(entries), *take));
    counted.filter(|(count, _)| *count > 0).max_by_key(|(count, _)| *count).map(|(_, take)| take)
}

/// Whether a platform named at least half of `entries`.
pub fn is_download(entries: &[Entry]) -> bool {
    PLATFORMS.iter().any(|(count, _)| 2 * count(entries) >= entries.len().max(1))
}

/// The uploads among `entries`. The names of the other entries go to `ignored`.
pub fn identify(mut entries: Vec<Entry>, ignored: &mut Vec<String>) -> Result<Vec<Upload>> {
    let mut uploads = reader_for(&entries).map_or(Ok(Vec::new()), |take| take(&mut entries))?;
    for entry in entries {
        if layout::may_be_student(&entry) {
            uploads.push(plain(&entry.name.clone(), entry));
        } else {
            ignored.push(entry.name);
        }
    }
    name_clones_by_login(&mut uploads);
    Ok(uploads)
}

/// The upload of a student who is known only by `name`, a folder's or a file's.
pub fn plain(name: &str, entry: Entry) -> Upload {
    let is_document = matches!(entry.node, Node::File(_)) && names::ends_in(name, &["pdf", "docx"]);
    let id =
        if is_document { names::without_ending(name) } else { names::without_archive_ending(name) };
    let is_clone = entry.node.peek().iter().any(|child| child.name == ".git");
    let platform = if is_clone { Platform::Git } else { Platform::Plain };
    Upload::new(Student::new(platform, id, id), vec![entry])
}

/// Classrooms name each clone `<assignment>-<login>`, and both parts may hold hyphens.
fn name_clones_by_login(uploads: &mut [Upload]) {
    let students = uploads.iter_mut().map(|upload| &mut upload.student);
    let clones: Vec<_> = students.filter(|student| student.platform == Platform::Git).collect();
    let prefix = shared_prefix(clones.iter().map(|clone| clone.name.as_str()), '-').len();
    for clone in clones.into_iter().filter(|_| prefix > 0) {
        clone.name = clone.name.split_off(prefix);
        clone.aliases.push(clone.name.clone());
    }
}

/// The longest start, ending in `separator`, that different `names` all share.
fn shared_prefix<'a>(names: impl Iterator<Item = &'a str> + Clone, separator: char) -> &'a str {
    match (names.clone().min(), names.max()) {
        (Some(first), Some(last)) if first != last => {
            let mut starts = first.rmatch_indices(separator).map(|(at, _)| &first[..=at]);
            starts.find(|start| *start != first && last.starts_with(start)).unwrap_or("")
        }
        _ => "",
    }
}

/// Takes out the entries whose names `parse` understands.
fn take_parsed<T>(entries: &mut Vec<Entry>, parse: impl Fn(&str) -> Option<T>) -> Vec<(T, Entry)> {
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
fn renamed(entry: Entry, original: &str) -> Entry {
    if original.is_empty() { entry } else { Entry { name: original.to_owned(), ..entry } }
}
