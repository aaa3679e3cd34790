//! Reading who a submission belongs to from the way its platform names it.

mod blackboard;
mod brightspace;
mod canvas;
mod gradescope;
mod moodle;

use anyhow::Result;

pub use self::blackboard::is_receipt;
use super::names;
use super::tree::{Entry, Node};
use super::upload::{Upload, shared_prefix};
use crate::student::{Platform, Student};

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
        if may_be_student(&entry) {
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

/// Whether an entry of a class gets a row. In doubt it does: a needless row harms nobody.
pub fn may_be_student(entry: &Entry) -> bool {
    const PAPERWORK: [&str; 14] = [
        "csv", "tsv", "xlsx", "json", "yml", "toml", "lock", "html", "md", "log", "sh", "py",
        "ini", "db",
    ];
    let name = entry.name.as_str();
    if names::is_hidden(name) || names::is_never_graded(name) || entry.is_step() {
        return false;
    }
    match &entry.node {
        Node::File(_) if names::is_readme(name) || names::ends_in(name, &PAPERWORK) => {
            entry.is_archive()
        }
        Node::File(_) | Node::Link => true,
        folder => !is_for_results(folder),
    }
}

/// The output of an earlier run, or a folder that holds nothing but this run's.
fn is_for_results(folder: &Node) -> bool {
    let children = folder.peek();
    let has = |name| children.iter().any(|child| child.name == name);
    let leads_to_output = matches!(folder, Node::Folder { path, skip } if skip.starts_with(path));
    (has("grades.csv") && has("students"))
        || (leads_to_output
            && children.iter().all(|c| c.node.is_folder() && is_for_results(&c.node)))
}
