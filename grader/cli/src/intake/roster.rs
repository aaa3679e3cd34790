//! The class list: one student for each id, with the files of their latest attempt.

use std::collections::BTreeMap;
use std::path::{self, Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::layout::{self, Layout};
use super::tree::{Entry, Node};
use super::unreadable::Unreadable;
use super::upload::Upload;
use super::{duplicate_ids, find_sources, names, platforms};
use crate::student::{Platform, Student};
use crate::submission::Submission;

pub struct Roster {
    students: Vec<Student>,
    files: Vec<Vec<Entry>>,
    /// What lay among the submissions but is nobody's.
    pub ignored: Vec<String>,
}

impl Roster {
    /// A class of one, whose submission is all that `folder` holds.
    pub fn of_one(student: Student, folder: &Path) -> Result<Roster> {
        let node = Node::Folder { path: folder.into(), skip: Path::new("").into() };
        let files = node.children().with_context(|| format!("cannot read {}", folder.display()))?;
        Ok(Roster { students: vec![student], files: vec![files], ignored: Vec::new() })
    }

    /// In order of id.
    pub fn students(&self) -> &[Student] {
        &self.students
    }

    /// Reads the submission of `students()[index]`.
    pub fn read(&self, index: usize) -> Result<Submission, Unreadable> {
        find_sources::read(&self.files[index])
    }
}

/// Finds the students in `inputs`. Nothing in the folder `skip` is ever read.
pub fn list(inputs: &[PathBuf], skip: &Path) -> Result<Roster> {
    let inputs = open_inputs(inputs, skip)?;
    let alone = inputs.len() == 1;
    let mut name_counts = BTreeMap::new();
    inputs.iter().for_each(|(_, entry)| *name_counts.entry(entry.name.clone()).or_insert(0) += 1);

    let (mut uploads, mut ignored, mut singles) = (Vec::new(), Vec::new(), Vec::new());
    for (input, entry) in inputs {
        let is_named_by_platform = platforms::is_download(std::slice::from_ref(&entry));
        match layout::of(&entry) {
            Layout::Class { entries, beside }
                if alone || !is_named_by_platform || platforms::is_download(&entries) =>
            {
                for entries in [entries, beside] {
                    for upload in platforms::identify(entries, &mut ignored)? {
                        uploads.push(Upload { origin: input.display().to_string(), ..upload });
                    }
                }
            }
            Layout::Single { inner_name } if alone && !is_named_by_platform => {
                // A class of one is a folder that holds its student's entry.
                let name = inner_name
                    .filter(|name| entry.node.is_folder() || names::has_archive_ending(name))
                    .unwrap_or_else(|| entry.name.clone());
                uploads.push(platforms::plain(&name, entry));
            }
            // `grade */PA0.tar`: the folders name the students.
            _ if name_counts[&entry.name] > 1 && names::is_course_name(&entry.name) => {
                let folder = entry.node.disk_path().and_then(|path| path.parent()?.file_name());
                let name = folder.unwrap_or_default().to_string_lossy().into_owned();
                uploads.push(platforms::plain(&name, entry));
            }
            _ => singles.push(entry),
        }
    }
    uploads.extend(platforms::identify(singles, &mut ignored)?);
    ensure!(!uploads.is_empty(), "no submissions among {}", names::some_of(&ignored));

    let mut class = latest_attempts(uploads);
    duplicate_ids::make_ids_unique(&mut class);
    class.sort_by(|a, b| a.student.id.cmp(&b.student.id));
    let (students, files) = class.into_iter().map(|upload| (upload.student, upload.files)).unzip();
    Ok(Roster { students, files, ignored })
}

/// Each input once, in an order that does not depend on the command line's.
fn open_inputs<'a>(inputs: &'a [PathBuf], skip: &Path) -> Result<Vec<(&'a Path, Entry)>> {
    let skip: Arc<Path> = resolve(skip).into();
    let mut opened = BTreeMap::new();
    for input in inputs {
        let cannot_read = || format!("cannot read {}", input.display());
        let path = input.canonicalize().with_context(cannot_read)?;
        // `grade *` names the results of the last run too.
        if path == *skip {
            continue;
        }
        let node = Node::on_disk(path.clone(), &path.metadata().with_context(cannot_read)?, &skip);
        if inputs.len() == 1 && node.is_folder() {
            let held = node.children().with_context(cannot_read)?;
            ensure!(!held.is_empty(), "no submissions in {}: it is empty", input.display());
        }
        let name =
            input.file_name().or(path.file_name()).unwrap_or_default().to_string_lossy().into();
        opened.insert(path, (input.as_path(), Entry { name, node }));
    }
    ensure!(!opened.is_empty(), "the results need a folder of their own: choose another --out");
    Ok(opened.into_values().collect())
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
        // Two people may have typed one student id into Gradescope.
        let aliases = (*platform == Platform::Gradescope).then(|| aliases.clone());
        people.entry((*platform, id.clone(), aliases, apart)).or_default().push(upload);
    }
    people.into_values().filter_map(latest_attempt).collect()
}

fn latest_attempt(mut uploads: Vec<Upload>) -> Option<Upload> {
    // Attempts in an unknown order are read together, so that a difference is reported.
    if uploads.iter().any(|upload| upload.order.is_none()) {
        uploads.iter_mut().for_each(|upload| upload.order = None);
    }
    uploads.sort_by_key(|upload| upload.order);
    // A README that was sent afterwards adds to the attempt before it.
    for at in 1..uploads.len() {
        if matches!(&uploads[at].files[..], [entry] if is_only_a_readme(entry)) {
            uploads[at].order = uploads[at - 1].order;
        }
    }
    let attempts = uploads.chunk_by(|a, b| a.order == b.order).count();
    let latest = uploads.last()?.order;
    let mut latest =
        uploads.into_iter().filter(|upload| upload.order == latest).reduce(Upload::join)?;
    if attempts > 1 {
        latest.student.notes.push(format!("the latest of {attempts} attempts"));
    }
    Some(latest)
}

fn is_only_a_readme(entry: &Entry) -> bool {
    let is_readme =
        |file: &Entry| !file.node.is_folder() && names::is_readme(&file.name) && !file.is_archive();
    let children = entry.node.peek();
    is_readme(entry) || (!children.is_empty() && children.iter().all(is_readme))
}
