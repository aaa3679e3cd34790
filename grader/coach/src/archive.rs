//! `PA0.tar`: a student's work, by its paths below `exercises`.

use std::fs;
use std::io::{self, Read};
use std::path::{Component, Path};

use anyhow::{Context, Result, ensure};
use queens_checks::course::{Course, as_source};
use queens_checks::step::{Sources, Step};
use queens_checks::steps::{self, STEPS};

use crate::replace::{Files, check_paths};

/// As much source as the grader reads.
const MOST_MIB: u64 = 8;

/// Every step's sources as they were saved, and the README.
pub fn work_in(course: &Course) -> Result<Files> {
    let mut files = readmes(&course.exercises).context("your README cannot be read")?;
    for step in STEPS {
        let unreadable = || format!("a file in {} cannot be read", step.source_folder());
        for path in course.sources(step).with_context(unreadable)?.into_keys() {
            let path = format!("{}/src/{path}", step.name);
            files.insert(
                path.clone(),
                fs::read(course.exercises.join(path)).with_context(unreadable)?,
            );
        }
    }
    Ok(files)
}

/// The files in a step's folder, by their paths from there.
pub fn below(files: &Files, step: &Step) -> Files {
    let inner = |(path, bytes): (&String, &Vec<u8>)| {
        Some((path.strip_prefix(step.name)?.strip_prefix('/')?.into(), bytes.clone()))
    };
    files.iter().filter_map(inner).collect()
}

pub fn sources_of(files: &Files, step: &Step) -> Sources {
    let source = |(path, bytes): (String, Vec<u8>)| {
        Some((path.strip_prefix("src/")?.into(), as_source(&bytes)))
    };
    below(files, step).into_iter().filter_map(source).collect()
}

/// The work in an archive, which may also be one of a whole course.
pub fn unpack(path: &Path) -> Result<Files> {
    let not_ours = "it is no whole tar archive. If it is a zip, unpack it and name the folder";
    let (mut archive, mut room) = (tar::Archive::new(fs::File::open(path)?), MOST_MIB << 20);
    let (mut in_exercises, mut at_top) = (Files::new(), Files::new());
    for entry in archive.entries()? {
        let mut entry = entry.ok().context(not_ours)?;
        let Some((path, is_in_exercises)) =
            work_path(&entry.path()?).filter(|_| entry.header().entry_type().is_file())
        else {
            continue;
        };
        room = room
            .checked_sub(entry.size())
            .with_context(|| format!("it holds over {MOST_MIB} MiB of source code"))?;
        let mut bytes = Vec::new();
        ensure!(
            entry.read_to_end(&mut bytes).is_ok_and(|length| length as u64 == entry.size()),
            not_ours
        );
        let files = if is_in_exercises { &mut in_exercises } else { &mut at_top };
        files.insert(path, bytes);
    }
    // The README at the top of a whole course is the course's.
    let files = if in_exercises.is_empty() { at_top } else { in_exercises };
    check_paths(&files).map(|()| files)
}

/// The path below `exercises`, if this is a source or the README, and stays there on any system.
/// With it comes whether the archive names that folder.
fn work_path(path: &Path) -> Option<(String, bool)> {
    let parts =
        path.components().filter(|part| *part != Component::CurDir).map(|part| match part {
            Component::Normal(name) => {
                name.to_str().filter(|name| !name.starts_with('.') && !name.contains(['\\', ':']))
            }
            _ => None,
        });
    let parts: Vec<&str> = parts.collect::<Option<_>>()?;
    let is_work = |inner: &[&str]| match inner {
        [name] => is_readme(name),
        [step, "src", .., name] => {
            name.ends_with(".rs") && steps::find(step).is_some_and(|it| it.name == *step)
        }
        _ => false,
    };
    // A student's module may be called `exercises` too.
    let start =
        if is_work(&parts) { 0 } else { parts.iter().position(|part| *part == "exercises")? + 1 };
    is_work(&parts[start..]).then(|| (parts[start..].join("/"), start > 0))
}

/// `README` in any letter case and with any ending, unless it is an editor's backup.
fn is_readme(name: &str) -> bool {
    name.split('.').next().is_some_and(|stem| stem.eq_ignore_ascii_case("readme"))
        && !name.ends_with('~')
        && !name.ends_with(".bak")
}

/// Those that are not empty.
fn readmes(exercises: &Path) -> io::Result<Files> {
    let mut files = Files::new();
    for entry in fs::read_dir(exercises)? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if is_readme(&name) && path.is_file() {
            files.insert(name, fs::read(path)?);
        }
    }
    files.retain(|_, bytes| !bytes.trim_ascii().is_empty());
    Ok(files)
}

/// The same files always give the same bytes: no time or owner of this machine goes in.
pub fn pack(files: &Files) -> io::Result<Vec<u8>> {
    /// The start of the year 2000. Some tools complain of a time of 0.
    const MODIFIED: u64 = 946_684_800;
    let mut tar = tar::Builder::new(Vec::new());
    for (name, bytes) in files {
        let mut header = tar::Header::new_gnu();
        header.set_entry_type(tar::EntryType::Regular);
        header.set_size(bytes.len() as u64);
        header.set_mode(0o644);
        header.set_uid(0);
        header.set_gid(0);
        header.set_mtime(MODIFIED);
        tar.append_data(&mut header, name, bytes.as_slice())?;
    }
    tar.into_inner()
}
