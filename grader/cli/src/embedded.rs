//! The files in `shipped.txt`, as they were when this program was built.

use queens_checks::step::{Sources, Step, StepSources};
use queens_checks::steps::STEPS;

/// Each file's path from the workspace's top folder, and its bytes.
pub static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// The files below `folder`, which ends in `/`, with their paths from there.
pub fn below(folder: &str) -> impl Iterator<Item = (&'static str, &'static [u8])> {
    FILES.iter().filter_map(move |&(path, bytes)| Some((path.strip_prefix(folder)?, bytes)))
}

/// A text file that the workspace is known to have.
pub fn text(path: &str) -> &'static str {
    let found = FILES.iter().find(|(other, _)| *other == path);
    found
        .and_then(|(_, bytes)| str::from_utf8(bytes).ok())
        .unwrap_or_else(|| panic!("{path} is embedded"))
}

/// The reference solution of a step.
pub fn reference(step: &Step) -> Sources {
    sources(&format!("solutions/{}/src/", step.name))
}

pub fn engine() -> Sources {
    sources("grader/engine/src/")
}

fn sources(folder: &str) -> Sources {
    below(folder)
        .map(|(path, bytes)| (path.into(), String::from_utf8_lossy(bytes).into()))
        .collect()
}

pub fn references() -> StepSources {
    STEPS.iter().map(|step| (step.number, reference(step))).collect()
}
