//! Where a run builds and runs student code.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};

use crate::out_folder::OutFolder;

/// A private temporary folder. Its name follows from `--out`, so that the next run clears away
/// what a killed one left.
pub struct WorkFolder(PathBuf);

impl WorkFolder {
    pub fn new(out: &OutFolder) -> Result<WorkFolder> {
        let name = blake3::keyed_hash(out.identity().as_bytes(), b"work").to_hex();
        let path = env::temp_dir().join(format!("queens-{}", &name[..16]));
        let _ = fs::remove_dir_all(&path);
        let builder = &mut fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(builder, 0o700);
        builder
            .create(&path)
            .with_context(|| format!("cannot make the temporary folder {}", path.display()))?;
        Ok(WorkFolder(path))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for WorkFolder {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}
