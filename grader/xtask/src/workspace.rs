//! The files of this checkout.

use std::fs;
use std::path::{Path, PathBuf};

use queens_checks::step::Step;
use walkdir::WalkDir;

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("the workspace is above")
}

pub fn docs() -> PathBuf {
    root().join("docs")
}

pub fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// In order of name.
pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    entries.map(|entry| entry.into_path()).filter(|path| path.is_file()).collect()
}

/// The `lib.rs` of the step's reference solution.
pub fn solution(step: &Step) -> String {
    read(&root().join("solutions").join(step.name).join("src/lib.rs"))
}
