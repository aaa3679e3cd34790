//! What a class folder remembers from run to run.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use anyhow::{Context, Result};
use queens_runner::write_atomically;
use serde::{Deserialize, Serialize};

use crate::intake;
use crate::out_folder::OWN;
use crate::student::{Arrival, StudentId};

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
    pub fn first_arrival(
        &mut self,
        id: &StudentId,
        sources: String,
        seen: [Option<Arrival>; 2],
    ) -> Option<Arrival> {
        let known = self.arrivals.entry(id.clone()).or_default();
        let first = Arrival::earliest(seen.into_iter().chain([known.get(&sources).copied()]));
        known.extend(first.filter(|it| it.is_known()).map(|first| (sources, first)));
        first
    }

    /// Whether this arrival was that of other sources.
    pub fn is_outdated(&self, id: &StudentId, sources: &str, arrival: Arrival) -> bool {
        let mut known = self.arrivals.get(id).into_iter().flatten();
        known.any(|(other, it)| {
            other != sources && it.submitted.is_some() && it.submitted == arrival.submitted
        })
    }
}
