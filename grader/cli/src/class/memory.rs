//! What a class folder remembers from run to run.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use anyhow::{Context, Result};
use queens_runner::write_atomically;
use serde::{Deserialize, Serialize};

use crate::intake;
use crate::marks::DaysLate;
use crate::out_folder::OWN;
use crate::student::{Arrival, StudentId};
use crate::submission::Submission;

const FILE: &str = "class.json";

#[derive(Default, Serialize, Deserialize)]
pub struct Memory {
    pub assignment: String,
    pub inputs: Typed,
    /// One file, or none.
    pub rubric: Typed,
    /// Of the rubric and of what people put in the folder, as the last run found them.
    pub digests: [Option<String>; 2],
    /// By student, and then by sources: when the platform first had them.
    pub arrivals: BTreeMap<StudentId, BTreeMap<String, Arrival>>,
    /// By student: the sources that each `code`, and each `days_late` without one, was first seen with.
    #[serde(default)]
    pub seen_with: BTreeMap<StudentId, BTreeMap<String, String>>,
}

/// Paths as they were typed, and where.
#[derive(Default, Serialize, Deserialize)]
pub struct Typed {
    folder: PathBuf,
    /// The way from there to the class folder, so that the two can move together.
    to_class: Option<PathBuf>,
    pub paths: Vec<PathBuf>,
}

impl Typed {
    pub fn here(paths: Vec<PathBuf>, class: &Path) -> io::Result<Typed> {
        let folder = intake::resolve(&env::current_dir()?);
        let to_class = intake::resolve(class).strip_prefix(&folder).ok().map(Path::to_owned);
        Ok(Typed { folder, to_class, paths })
    }

    /// Where they were typed, from the present folder.
    pub fn folder(&self, class: &Path) -> PathBuf {
        let class = intake::resolve(class);
        let moved =
            self.to_class.as_ref().and_then(|way| class.ancestors().nth(way.iter().count()));
        let has_all = |folder: &&Path| self.paths.iter().all(|path| folder.join(path).exists());
        let folder = moved.filter(has_all).unwrap_or(&self.folder);
        folder.strip_prefix(intake::resolve(Path::new("."))).unwrap_or(folder).to_owned()
    }

    pub fn full_paths(&self, class: &Path) -> Vec<PathBuf> {
        let folder = self.folder(class);
        self.paths.iter().map(|path| folder.join(path)).collect()
    }
}

impl Memory {
    pub fn read(class: &Path) -> Result<Option<Memory>> {
        let path = class.join(OWN).join(FILE);
        if !path.exists() {
            return Ok(None);
        }
        let damaged = || {
            format!(
                "cannot read {}. Delete it, and name the inputs and the rubric again",
                path.display()
            )
        };
        serde_json::from_slice(&fs::read(&path).with_context(damaged)?).with_context(damaged)
    }

    pub fn write(&self, class: &Path) -> Result<()> {
        let path = class.join(OWN).join(FILE);
        let write = || Ok::<_, anyhow::Error>(write_atomically(&path, &serde_json::to_vec(self)?)?);
        write().with_context(|| format!("cannot write {}", path.display()))
    }

    /// The earliest that these sources are known to have reached the platform, which is kept.
    /// `listed` is what worksheets say, the freshest first. They may be older than the download.
    pub fn first_arrival(
        &mut self,
        id: &StudentId,
        sources: String,
        downloaded: Option<Arrival>,
        listed: [Option<Arrival>; 2],
    ) -> Option<Arrival> {
        let versions = self.arrivals.entry(id.clone()).or_default();
        let if_known = |arrival: Arrival| arrival.is_known().then_some(arrival);
        let known = versions.remove(&sources).and_then(if_known);
        let dates_another = |new: &Arrival| {
            let has_it = |it: &Arrival| new.submitted.is_some() && it.submitted == new.submitted;
            versions.values().any(has_it) && !known.iter().any(has_it)
        };
        let listed = listed.into_iter().flatten().find(|it| !dates_another(it));
        let mut first = Arrival::earliest([downloaded, listed, known]);
        // A time may as well be that of a version that has none. The two share it until a second
        // time is listed, and then the later one is that of the present sources.
        if let Some(new) = listed {
            let old = known.filter(|old| old.submitted != new.submitted).unwrap_or(new);
            let is_older = new.submitted.is_some() && new.submitted < old.submitted;
            let (earlier, later) = if is_older { (new, old) } else { (old, new) };
            for other in versions.values_mut().filter(|it| if_known(**it) == known) {
                (*other, first) = (earlier, Some(later));
            }
        }
        versions.extend(first.map(|first| (sources, first)));
        first
    }

    /// Notes that the student has handed in something that no time is known for.
    pub fn note_undated(&mut self, id: &StudentId, sources: String) {
        self.arrivals.entry(id.clone()).or_default().entry(sources).or_default();
    }

    /// Takes out the entries that were given for other sources, and returns them.
    pub fn take_outdated(
        &mut self,
        id: &StudentId,
        submission: &Submission,
        entries: &mut Vec<DaysLate>,
    ) -> Vec<DaysLate> {
        let (seen, sources) =
            (self.seen_with.entry(id.clone()).or_default(), submission.sources_id());
        seen.insert(submission.code(), sources.clone());
        let is_outdated = |entry: &mut DaysLate| match &entry.code {
            Some(code) => seen.get(code) != Some(&sources),
            None => *seen.entry(entry.days.to_string()).or_insert(sources.clone()) != sources,
        };
        entries.extract_if(.., is_outdated).collect()
    }
}
