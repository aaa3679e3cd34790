//! Compiled crates, kept between builds. Each name has one file, so the cache never grows.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::files::{make_private_folder, write_atomically};

pub(crate) struct CachedRlib {
    path: PathBuf,
    inputs: u64,
}

impl CachedRlib {
    /// `inputs` is all that goes into the crate.
    pub fn new(folder: &Path, name: &str, inputs: impl Hash) -> CachedRlib {
        CachedRlib { path: folder.join("kept").join(name), inputs: hash(inputs) }
    }

    /// Nothing, if the file is missing, damaged or made from other inputs.
    pub fn load(&self) -> Option<Vec<u8>> {
        let bytes = fs::read(&self.path).ok()?;
        let (seal, rlib) = bytes.split_first_chunk()?;
        (*seal == self.seal(rlib)).then(|| rlib.into())
    }

    pub fn store(&self, rlib: &[u8]) -> io::Result<()> {
        make_private_folder(self.path.parent().unwrap_or(&self.path))?;
        write_atomically(&self.path, &[&self.seal(rlib), rlib].concat())
    }

    fn seal(&self, rlib: &[u8]) -> [u8; 8] {
        hash((self.inputs, rlib)).to_le_bytes()
    }
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
