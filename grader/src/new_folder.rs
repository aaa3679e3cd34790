//! Writes a folder that did not exist, whole or not at all.

use std::collections::BTreeMap;
use std::fs;
use std::path::{self, Path};

use anyhow::{Context, Result, ensure};

/// Each file's path, with `/`, and its content.
pub type Files = BTreeMap<String, Vec<u8>>;

/// Refuses a folder that holds anything but a git repository's own files.
pub fn ensure_free(folder: &Path) -> Result<()> {
    let is_free = !folder.exists()
        || fs::read_dir(folder)
            .is_ok_and(|entries| entries.flatten().all(|entry| entry.file_name() == ".git"));
    ensure!(is_free, "{} is not an empty folder. Name a new one", folder.display());
    Ok(())
}

pub fn write(folder: &Path, files: &Files) -> Result<()> {
    ensure_free(folder)?;
    let write = || -> std::io::Result<()> {
        let folder = path::absolute(folder)?;
        fs::create_dir_all(&folder)?;
        let staging = tempfile::tempdir_in(&folder)?;
        for (path, content) in files {
            let path = staging.path().join(path);
            fs::create_dir_all(path.parent().unwrap_or(staging.path()))?;
            fs::write(path, content)?;
        }
        fs::read_dir(staging.path())?.try_for_each(|entry| {
            entry.and_then(|entry| fs::rename(entry.path(), folder.join(entry.file_name())))
        })
    };
    write().with_context(|| format!("cannot write {}", folder.display()))
}
