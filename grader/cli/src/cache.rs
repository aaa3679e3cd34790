//! Finished work, kept so that a run can go on after a stop, and regrade only what changed.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Mutex;
use std::{fs, io};

use blake3::Hasher;
use queens_runner::write_atomically;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::embedded;
use crate::out_folder::OutFolder;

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
        let key = absorb(&mut self.hasher.clone(), input).finalize();
        let path = self.folder.join(key.to_string());
        // An entry ends in a hash of the rest, so that any damage shows.
        let seal = |json: &[u8]| blake3::keyed_hash(key.as_bytes(), json).to_hex();
        let unsealed = |entry: String| {
            let (json, hash) = entry.rsplit_once('\n')?;
            serde_json::from_str(json).ok().filter(|_| *hash == *seal(json.as_bytes()))
        };
        let fresh = || self.fresh.lock().expect("no panic under this lock");
        if let Some(stored) = fs::read_to_string(&path).ok().and_then(unsealed) {
            return Ok((stored, !fresh().contains(&path)));
        }
        let result = work()?;
        fresh().insert(path.clone());
        let json = serde_json::to_string(&result)?;
        write_atomically(&path, format!("{json}\n{}", seal(json.as_bytes())).as_bytes())?;
        Ok((result, false))
    }
}

fn absorb<'a>(hasher: &'a mut Hasher, value: &impl Serialize) -> &'a mut Hasher {
    hasher.update(&serde_json::to_vec(value).expect("plain data serializes"))
}
