//! From the inputs of a run to the class that they hold.

use std::collections::BTreeMap;
use std::path::{self, Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::layout::{self, Layout};
use super::roster::Roster;
use super::tree::{Entry, Node};
use super::upload::Upload;
use super::{attempts, duplicate_ids, names, platforms};

/// Finds the students in `inputs`, as typed in the folder `from`. Nothing in `skip` is ever read.
pub fn list(from: &Path, inputs: &[PathBuf], skip: &Path) -> Result<Roster> {
    let inputs = open_inputs(from, inputs, skip)?;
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
            _ if name_counts[&entry.name] > 1
                && (name_counts.len() == 1 && !is_named_by_platform
                    || names::is_course_name(&entry.name)) =>
            {
                let folder = entry.node.disk_path().and_then(|path| path.parent()?.file_name());
                let name = folder.unwrap_or_default().to_string_lossy().into_owned();
                uploads.push(platforms::plain(&name, entry));
            }
            _ => singles.push(entry),
        }
    }
    uploads.extend(platforms::identify(singles, &mut ignored)?);
    ensure!(!uploads.is_empty(), "no submissions among {}", names::some_of(&ignored));

    let (mut latest, attempts): (Vec<_>, Vec<_>) = attempts::by_person(uploads).unzip();
    duplicate_ids::make_ids_unique(&mut latest);
    Ok(Roster::new(latest.into_iter().map(|upload| upload.student).zip(attempts), ignored))
}

/// Each input once, in an order that does not depend on the command line's.
fn open_inputs<'a>(
    from: &Path,
    inputs: &'a [PathBuf],
    skip: &Path,
) -> Result<Vec<(&'a Path, Entry)>> {
    let skip: Arc<Path> = resolve(skip).into();
    let mut opened = BTreeMap::new();
    for input in inputs {
        let cannot_read = || format!("cannot read {}", from.join(input).display());
        let path = from.join(input).canonicalize().with_context(cannot_read)?;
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
pub fn resolve(path: &Path) -> PathBuf {
    let path = path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let resolved = path.ancestors().find_map(|existing| {
        Some(
            existing.canonicalize().ok()?.iter().chain(path.strip_prefix(existing).ok()?).collect(),
        )
    });
    resolved.unwrap_or(path)
}
