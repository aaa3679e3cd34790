//! Whether the results are still those of the rubric and the sheets.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

use super::added;
use super::memory::Memory;
use crate::marks;

/// Refuses results that the rubric, the sheets or the added files have moved on from.
pub fn ensure_graded(class: &Path) -> Result<()> {
    let Some(memory) = Memory::read(class)? else { return Ok(()) };
    let advice = format!(
        "changed since the last run. Run `queens-grader grade --out {}` first",
        class.display()
    );
    // The folder may have been taken to a machine that has no rubric.
    let rubric = of_rubric(&memory, class);
    ensure!(rubric.is_none() || rubric == memory.digests[0], "the rubric has {advice}");
    ensure!(
        of_folder(class)? == memory.digests[1],
        "the marking sheets or the added files have {advice}"
    );
    Ok(())
}

pub fn of_rubric(memory: &Memory, class: &Path) -> Option<String> {
    Some(blake3::hash(&fs::read(memory.rubric.full_paths(class).pop()?).ok()?).to_string())
}

/// Nothing while it has no sheet and nothing added.
pub fn of_folder(class: &Path) -> Result<Option<String>> {
    let mut paths = marks::files(class)?;
    paths.retain(|path| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("csv")));
    paths.extend(added::folders(class));
    let mut hasher = blake3::Hasher::new();
    for path in &paths {
        hasher.update(path.file_name().unwrap_or_default().as_encoded_bytes());
        if path.is_file() {
            hasher.update_reader(fs::File::open(path)?)?;
        }
    }
    Ok((!paths.is_empty()).then(|| hasher.finalize().to_string()))
}
