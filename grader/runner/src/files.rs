//! Writing files.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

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

/// Leaves the old file or the new one, whenever the program is stopped. A stop may also leave a
/// hidden file beside it, whose name is random and so is in no one's way.
pub fn write_atomically(path: &Path, content: &[u8]) -> io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new(""));
    fs::create_dir_all(folder)?;
    let mut staged = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    staged.write_all(content)?;
    staged.persist(path).map(drop).map_err(|error| error.error)
}
