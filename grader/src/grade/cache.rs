//! Finished work, kept so that a run can go on after a stop, and regrade only what changed.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Mutex;
use std::{fs, io};

use blake3::Hasher;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::embedded;
use crate::out_folder::{OutFolder, write_atomically};

pub struct Cache {
    folder: PathBuf,
    /// Has taken in everything but the submission that a result depends on.
    hasher: Hasher,
    /// What this run has stored, which two students with the same sources share.
    fresh: Mutex<HashSet<PathBuf>>,
}

impl Cache {
    /// `settings` is whatever else, besides this program and a submission, can change a verdict.
    pub fn new(out: &OutFolder, settings: &impl Serialize) -> Cache {
        let mut hasher = Hasher::new_keyed(out.identity().as_bytes());
        for (path, bytes) in embedded::FILES.iter().filter(|(path, _)| !path.starts_with("docs/")) {
            absorb(&mut hasher, &(path, bytes.len())).update(bytes);
        }
        absorb(&mut hasher, settings);
        Cache { folder: out.own("cache"), hasher, fresh: Mutex::default() }
    }

    /// The stored result for `input`, or else that of `work`, which is stored unless it fails.
    /// The flag says whether an earlier run stored it.
    pub fn recall_or<T: Serialize + DeserializeOwned>(
        &self,
        input: &impl Serialize,
        work: impl FnOnce() -> io::Result<T>,
    ) -> io::Result<(T, bool)> {
        let path = self.folder.join(absorb(&mut self.hasher.clone(), input).finalize().to_string());
        let fresh = || self.fresh.lock().expect("no panic under this lock");
        if let Some(stored) =
            fs::read(&path).ok().and_then(|json| serde_json::from_slice(&json).ok())
        {
            return Ok((stored, !fresh().contains(&path)));
        }
        let result = work()?;
        fresh().insert(path.clone());
        write_atomically(&path, &serde_json::to_vec(&result)?)?;
        Ok((result, false))
    }
}

fn absorb<'a>(hasher: &'a mut Hasher, value: &impl Serialize) -> &'a mut Hasher {
    hasher.update(&serde_json::to_vec(value).expect("plain data serializes"))
}
