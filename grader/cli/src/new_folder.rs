//! Writes a folder that did not exist. What an interrupted run leaves, the next one finishes.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

use anyhow::{Context, Result, ensure};
use queens_runner::write_files;
use walkdir::WalkDir;

/// Where the files are written first. It is the last thing to go.
const STAGING: &str = ".queens-unfinished";

/// Each file's path, with `/`, and its content.
pub type Files = BTreeMap<String, Vec<u8>>;

/// Refuses a folder that holds anything but a git repository's own files, or an unfinished run's.
pub fn ensure_free(folder: &Path) -> Result<()> {
    let is_free = !folder.exists()
        || folder.join(STAGING).symlink_metadata().is_ok_and(|it| it.is_dir())
        || fs::read_dir(folder)
            .is_ok_and(|entries| entries.flatten().all(|entry| entry.file_name() == ".git"));
    ensure!(is_free, not_empty(folder));
    Ok(())
}

/// `finish` may change the files, in the folder that it is given, before they take their places.
pub fn write(folder: &Path, files: &Files, finish: impl FnOnce(&Path)) -> Result<()> {
    ensure_free(folder)?;
    let staging = folder.join(STAGING);
    let write = || -> io::Result<bool> {
        // Emptied from inside, so that it marks the folder as unfinished throughout.
        let staged = staging.join("files");
        let _ = fs::remove_dir_all(&staged);
        write_files(&staged, files)?;
        finish(&staged);
        let is_ours = holds_only(folder, &staged)?;
        for entry in WalkDir::new(&staged).into_iter().filter(|_| is_ours).collect::<Vec<_>>() {
            let from = entry?.into_path();
            let to = folder.join(from.strip_prefix(&staged).unwrap_or(&from));
            if from.is_dir() { fs::create_dir_all(to)? } else { fs::rename(from, to)? }
        }
        fs::remove_dir_all(&staging).map(|()| is_ours)
    };
    let is_written = write().with_context(|| format!("cannot write {}", folder.display()))?;
    ensure!(is_written, not_empty(folder));
    Ok(())
}

/// Whether each file in `folder` is the same as one in `staged`.
fn holds_only(folder: &Path, staged: &Path) -> io::Result<bool> {
    let is_other = |entry: &walkdir::DirEntry| {
        entry.depth() > 1 || ![".git", STAGING].iter().any(|name| entry.file_name() == *name)
    };
    for entry in WalkDir::new(folder).min_depth(1).into_iter().filter_entry(is_other) {
        let path = entry?.into_path();
        let ours = staged.join(path.strip_prefix(folder).unwrap_or(&path));
        let is_same = path.is_dir() || fs::read(ours).ok() == Some(fs::read(&path)?);
        if path.is_symlink() || !is_same {
            return Ok(false);
        }
    }
    Ok(true)
}

fn not_empty(folder: &Path) -> String {
    format!("{} is not an empty folder. Name a new one", folder.display())
}
