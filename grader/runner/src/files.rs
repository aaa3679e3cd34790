//! Writing files.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

/// Text files: each one's path, with `/`, and its text.
pub type Files = BTreeMap<String, String>;

/// Writes each file below `folder`, making the folders that it needs.
pub fn write_files(
    folder: &Path,
    files: impl IntoIterator<Item = (impl AsRef<Path>, impl AsRef<[u8]>)>,
) -> io::Result<()> {
    files.into_iter().try_for_each(|(path, content)| {
        let path = folder.join(path);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, content)
    })
}

/// Makes a folder that is closed to other users, unless it is there.
pub(crate) fn make_private_folder(folder: &Path) -> io::Result<()> {
    let builder = &mut fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(builder, 0o700);
    builder.recursive(true).create(folder)
}

/// Leaves the old file or the new one, whenever the program is stopped.
pub fn write_atomically(path: &Path, content: &[u8]) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(Path::new("")))?;
    Ok(stage(path, content)?.persist(path).map(drop)?)
}

/// A complete file beside `path`, to be given that name. A stop may leave it behind, but it is
/// hidden, and its name is random and so in no one's way.
pub fn stage(path: &Path, content: &[u8]) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new(""));
    let mut staged = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    staged.write_all(content).map(|()| staged)
}
