//! Moodle: `Jo Doe_73_assignsubmission_file/`, or the same as the start of each file's name.

use anyhow::Result;

use crate::intake::names;
use crate::intake::tree::Entry;
use crate::intake::upload::{Upload, renamed, take_parsed};
use crate::student::{Platform, Student};

const MARKER: &str = "_assignsubmission_";

pub fn count(entries: &[Entry]) -> usize {
    entries.iter().filter_map(|entry| parse(&entry.name)).count()
}

pub fn take(entries: &mut Vec<Entry>) -> Result<Vec<Upload>> {
    let parsed = take_parsed(entries, parse).into_iter();
    Ok(parsed.map(|((who, file), entry)| Upload::new(who, vec![renamed(entry, &file)])).collect())
}

/// The student, and the file's own name if it is not in a folder.
fn parse(name: &str) -> Option<(Student, String)> {
    let (owner, rest) = name.split_once(MARKER)?;
    // The students who are in no group share a team that has no number.
    let numbered = owner.rsplit_once('_').filter(|(_, number)| names::is_number(number));
    let (who, id) = numbered.unwrap_or((owner, owner));
    let file = rest.split_once('_').map(|(_plugin, file)| file);
    // A Moodle that ends its folders' names in `_` wants them back that way.
    let folder = format!("{owner}{MARKER}file{}", if file.is_some() { "_" } else { "" });
    let student =
        Student { moodle_folder: Some(folder), ..Student::new(Platform::Moodle, id, who) };
    Some((student, file.unwrap_or_default().to_owned()))
}
