//! The class list: one student for each id, with the files of their latest attempt.

use std::collections::BTreeMap;
use std::path::{self, Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::layout::{self, Layout};
use super::platforms::{self, Upload};
use super::tree::{Entry, Node};
use super::{Platform, Student, Submission, Unreadable, names, submission, twins};

pub struct Roster {
    students: Vec<Student>,
    files: Vec<Vec<Entry>>,
    /// What lay among the submissions but is nobody's.
    pub ignored: Vec<String>,
}

impl Roster {
    /// In order of id.
    pub fn students(&self) -> &[Student] {
        &self.students
    }

    /// Reads the submission of `students()[index]`.
    pub fn read(&self, index: usize) -> Result<Submission, Unreadable> {
        submission::read(&self.files[index])
    }
}

/// Finds the students in `inputs`. Nothing in the folder `skip` is ever read.
pub fn list(inputs: &[PathBuf], skip: &Path) -> Result<Roster> {
    let skip: Arc<Path> = resolve(skip).into();
    let mut paths = BTreeMap::new();
    for input in inputs {
        let path =
            input.canonicalize().with_context(|| format!("cannot read {}", input.display()))?;
        // `grade *` names the results of the last run too.
        if path != *skip {
            paths.insert(path, input);
        }
    }
    ensure!(!paths.is_empty(), "the results need a folder of their own: choose another --out");

    let mut name_counts = BTreeMap::new();
    paths.keys().for_each(|path| *name_counts.entry(path.file_name()).or_insert(0) += 1);

    let (mut uploads, mut ignored, mut singles) = (Vec::new(), Vec::new(), Vec::new());
    for (path, input) in &paths {
        let metadata =
            path.metadata().with_context(|| format!("cannot read {}", input.display()))?;
        let name = input.file_name().or(path.file_name()).unwrap_or_default().to_string_lossy();
        let entry =
            Entry { name: name.into(), node: Node::on_disk(path.clone(), &metadata, &skip) };
        let alone = paths.len() == 1;
        if alone && entry.node.is_folder() {
            let held = entry
                .node
                .children()
                .with_context(|| format!("cannot read {}", input.display()))?;
            ensure!(!held.is_empty(), "no submissions in {}: it is empty", input.display());
        }
        let is_upload = platforms::is_download(std::slice::from_ref(&entry));
        match (!is_upload).then(|| layout::of(&entry)) {
            Some(Layout::Class { entries, beside }) => {
                for entries in [entries, beside] {
                    let found = platforms::identify(entries, &mut ignored)?;
                    let origin = input.display().to_string();
                    uploads
                        .extend(found.into_iter().map(|u| Upload { origin: origin.clone(), ..u }));
                }
            }
            Some(Layout::Single { inner_name }) if alone => {
                // A class of one is a folder that holds its student's entry.
                let inner = inner_name
                    .filter(|name| entry.node.is_folder() || names::has_archive_ending(name));
                let name = inner.unwrap_or_else(|| entry.name.clone());
                uploads.push(platforms::plain(&name, entry));
            }
            // `grade */PA0.tar`: the folders name the students.
            Some(_) if name_counts[&path.file_name()] > 1 && names::is_course_name(&entry.name) => {
                let folder = path.parent().and_then(Path::file_name).unwrap_or_default();
                uploads.push(platforms::plain(&folder.to_string_lossy(), entry));
            }
            _ => singles.push(entry),
        }
    }
    uploads.extend(platforms::identify(singles, &mut ignored)?);

    ensure!(!uploads.is_empty(), "no submissions among {}", names::some_of(&ignored));

    let mut class = latest_attempts(uploads);
    twins::make_ids_unique(&mut class);
    class.sort_by(|a, b| a.student.id.cmp(&b.student.id));
    let (students, files) = class.into_iter().map(|upload| (upload.student, upload.files)).unzip();
    Ok(Roster { students, files, ignored })
}

/// Like `canonicalize`, for a path that may not exist yet.
fn resolve(path: &Path) -> PathBuf {
    let path = path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let resolved = path.ancestors().find_map(|existing| {
        Some(existing.canonicalize().ok()?.join(path.strip_prefix(existing).ok()?))
    });
    resolved.unwrap_or(path)
}

/// Joins the uploads of each person, and keeps the files of the latest attempt.
fn latest_attempts(uploads: Vec<Upload>) -> Vec<Upload> {
    let mut people: BTreeMap<_, Vec<Upload>> = BTreeMap::new();
    for (index, upload) in uploads.into_iter().enumerate() {
        let Student { platform, id, aliases, .. } = &upload.student;
        // Only a platform can say that two entries are one person's.
        let apart = matches!(platform, Platform::Plain | Platform::Git).then_some(index);
        people.entry((*platform, id.clone(), aliases.clone(), apart)).or_default().push(upload);
    }
    people.into_values().filter_map(latest_attempt).collect()
}

fn latest_attempt(mut uploads: Vec<Upload>) -> Option<Upload> {
    // Attempts in an unknown order are read together, so that a difference is reported.
    if uploads.iter().any(|upload| upload.order.is_none()) {
        uploads.iter_mut().for_each(|upload| upload.order = None);
    }
    uploads.sort_by_key(|upload| upload.order);
    let attempts = uploads.chunk_by(|a, b| a.order == b.order).count();
    let latest = uploads.last()?.order;
    let mut latest =
        uploads.into_iter().filter(|upload| upload.order == latest).reduce(Upload::join)?;
    if attempts > 1 {
        latest.student.notes.push(format!("the latest of {attempts} attempts"));
    }
    Some(latest)
}
