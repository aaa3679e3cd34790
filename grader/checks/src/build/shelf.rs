//! Compiled steps, kept between a student's checks: an edit to one step recompiles no earlier one.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::{Part, Workshop};

/// The place of one step's library, named after all that went into it.
pub(super) struct Slot(PathBuf);

impl Slot {
    pub(super) fn of(workshop: &Workshop, parts: &[Part], part: &Part, args: &[String]) -> Slot {
        let mut hasher = DefaultHasher::new();
        (workshop.fingerprint(), args).hash(&mut hasher);
        let inputs = parts.iter().filter(|other| part.step.is_built_from(other.step));
        inputs.for_each(|input| input.sources.hash(&mut hasher));
        Slot(workshop.kept(&format!("{}-{:016x}.rlib", part.step.name, hasher.finish())))
    }

    /// Copies the kept library to `library`, and says whether there was one.
    pub(super) fn take(&self, library: &Path) -> bool {
        fs::copy(&self.0, library).is_ok()
    }

    /// Keeps `library`. If another process was first, its copy wins here too, because later steps
    /// link only to the very library that they were compiled with.
    pub(super) fn keep(&self, library: &Path) -> io::Result<()> {
        let staged = tempfile::NamedTempFile::new_in(self.0.with_file_name(""))?.into_temp_path();
        fs::copy(library, &staged)?;
        match staged.persist_noclobber(&self.0) {
            Err(refusal) if !self.take(library) => Err(refusal.error),
            _ => Ok(()),
        }
    }
}
