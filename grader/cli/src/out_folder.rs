//! The `--out` folder: written atomically, and never at the cost of a file that is not ours.
//!
//! A ledger holds the hash of everything that we have written there. A file with any other content
//! was made or edited by a person.

use std::collections::HashSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, bail, ensure};
use blake3::Hash;
use queens_runner::write_atomically;

pub const OWN: &str = ".queens";
/// What a run writes at the top of the folder.
const TAKEN: [&str; 6] =
    ["grades.csv", "changes.csv", "results.json", "index.html", "junit.xml", "students"];

pub struct OutFolder {
    root: PathBuf,
    ledger: Mutex<Ledger>,
    identity: Hash,
    _lock: File,
}

struct Ledger {
    file: File,
    written: HashSet<Hash>,
    set_aside: Vec<PathBuf>,
}

impl OutFolder {
    /// Refuses a folder that holds someone else's files under the names of ours.
    pub fn check(root: &Path) -> Result<()> {
        if !root.join(OWN).join("ledger").exists() {
            let taken = TAKEN.iter().find(|name| root.join(name).symlink_metadata().is_ok());
            if let Some(name) = taken {
                bail!(
                    "{} was not written by the grader. Move it, or choose another --out",
                    root.join(name).display()
                );
            }
        }
        Ok(())
    }

    /// Creates the folder if need be, and keeps other runs out of it until this is dropped.
    pub fn open(root: &Path) -> Result<OutFolder> {
        OutFolder::check(root)?;
        let own = root.join(OWN);
        let cannot_write = || format!("cannot write results to {}", root.display());
        fs::create_dir_all(&own).with_context(cannot_write)?;
        ensure!(!own.is_symlink(), "{} is a link. Choose another --out", own.display());
        let append = |name| File::options().create(true).append(true).open(own.join(name));
        let lock = append("lock").with_context(cannot_write)?;
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            bail!(
                "another run is writing to {}. Wait for it, or choose another --out",
                root.display()
            );
        }
        let file = append("ledger").with_context(cannot_write)?;
        let written =
            fs::read_to_string(own.join("ledger"))?.lines().flat_map(Hash::from_hex).collect();
        let made = lock.metadata().and_then(|about| about.created().or(about.modified()))?;
        Ok(OutFolder {
            root: root.into(),
            ledger: Mutex::new(Ledger { file, written, set_aside: Vec::new() }),
            identity: blake3::hash(format!("{made:?}").as_bytes()),
            _lock: lock,
        })
    }

    pub fn path(&self) -> &Path {
        &self.root
    }

    /// The same on every run, and not something that a copy of the folder can bring along: a
    /// submission that holds the `--out` folder cannot plant results in it.
    pub fn identity(&self) -> Hash {
        self.identity
    }

    /// A place for the grader's own bookkeeping.
    pub fn own(&self, name: &str) -> PathBuf {
        self.root.join(OWN).join(name)
    }

    /// Writes an output. A file there that a person made or changed is first moved to a new name.
    pub fn write(&self, relative: &str, content: &[u8]) -> Result<()> {
        let path = self.root.join(relative);
        self.replace(&path, content).with_context(|| format!("cannot write {}", path.display()))
    }

    /// One for each file that was moved aside, with its new name.
    pub fn warnings(&self) -> Vec<String> {
        let kept =
            |path: &PathBuf| format!("A file that you had edited is kept as {}", path.display());
        self.ledger.lock().expect("no panic under this lock").set_aside.iter().map(kept).collect()
    }

    fn replace(&self, path: &Path, content: &[u8]) -> io::Result<()> {
        let hash = blake3::hash(content);
        let present = match File::open(path) {
            Ok(file) => Some(blake3::Hasher::new().update_reader(file)?.finalize()),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let mut ledger = self.ledger.lock().expect("no panic under this lock");
        if ledger.written.insert(hash) {
            // The line begins with its newline, so that one cut short by a kill spoils no other.
            ledger.file.write_all(format!("\n{hash}").as_bytes())?;
        }
        if present == Some(hash) {
            return Ok(());
        }
        if present.is_some_and(|present| !ledger.written.contains(&present)) {
            let ending = path.extension().unwrap_or_default().to_string_lossy();
            let mut names =
                (1..).map(|number| path.with_extension(format!("yours-{number}.{ending}")));
            let aside =
                names.find(|name| name.symlink_metadata().is_err()).expect("a name is free");
            fs::rename(path, &aside)?;
            ledger.set_aside.push(aside);
        }
        drop(ledger);
        write_atomically(path, content)
    }
}
