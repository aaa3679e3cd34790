//! Where a run builds and runs student code.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::out_folder::OutFolder;

/// A private temporary folder. Its name follows from `--out`, so that the next run clears away
/// what a killed one left.
pub struct WorkFolder(PathBuf);

impl WorkFolder {
    pub fn new(out: &OutFolder) -> Result<WorkFolder> {
        // Two folders can be made in one tick of the clock, but no two have one path.
        let place = out.path().canonicalize()?;
        let place = place.as_os_str().as_encoded_bytes();
        let name = blake3::keyed_hash(out.identity().as_bytes(), place).to_hex();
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

/// Refuses a temporary folder in which no program can be built or run.
pub fn check_temporary_folder() -> Result<()> {
    let folder = env::temp_dir();
    let fault = |what: &str| {
        format!("the temporary folder {} {what}. Set TMPDIR to another one", folder.display())
    };
    ensure!(folder.is_dir(), fault("does not exist"));
    tempfile::tempdir().with_context(|| fault("cannot be written to"))?;
    #[cfg(target_os = "linux")]
    ensure!(
        !rustix::fs::statvfs(&folder)?.f_flag.contains(rustix::fs::StatVfsMountFlags::NOEXEC),
        fault("is mounted noexec, so no program can run in it")
    );
    Ok(())
}
