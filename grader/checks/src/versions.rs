//! Each checked version of a step, kept so that no overwritten file is a loss.
//!
//! A version is one text file. Its first line is the time, the checks passed and the checks in all.
//! Each source follows under a line with its length and its path.

use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};

use queens_runner::write_atomically;

use crate::step::{Sources, Step};
use crate::text::checksum;
use crate::verdict::Judgement;

/// From the course's top folder. No handout has it, so no handout is copied over it.
pub const STATE_FOLDER: &str = ".queens";
/// For each step.
const MOST_VERSIONS: usize = 200;
const MOST_BYTES: u64 = 4 << 20;

pub struct Versions(PathBuf);

pub struct Version {
    /// It never changes, and a later version has a higher one.
    pub number: u32,
    /// When it was last checked, in seconds since 1970.
    pub time: u64,
    /// The most checks that it has passed, and of how many. Both are 0 if it was never checked.
    pub checks: (usize, usize),
    pub sources: Sources,
}

impl Versions {
    pub fn of(root: &Path, step: &Step) -> Versions {
        Versions(root.join(STATE_FOLDER).join("versions").join(step.name))
    }

    pub fn is_empty(&self) -> bool {
        self.files().is_empty()
    }

    /// The one that was checked last comes last. A damaged one is left out.
    pub fn all(&self) -> Vec<Version> {
        let mut all: Vec<Version> =
            self.files().iter().flat_map(|(number, path)| read(*number, path)).collect();
        all.sort_by_key(|version| version.time);
        all
    }

    pub fn keep(&self, sources: &Sources, judgement: Option<&Judgement>) -> io::Result<()> {
        let body: String =
            sources.iter().map(|(path, text)| format!("{} {path}\n{text}\n", text.len())).collect();
        let (files, ending) = (self.files(), format!("-{:016x}.txt", checksum(&body)));
        let known = files.iter().find(|(_, path)| path.to_string_lossy().ends_with(&ending));
        let before = known.and_then(|(number, path)| read(*number, path)).map(|it| it.checks);
        let now = judgement
            .map(|it| (it.checks.iter().filter(|check| check.passed).count(), it.checks.len()));
        // It may fail now only for what has become of an earlier step.
        let (passed, all) = before.max(now).unwrap_or_default();
        let number =
            known.map_or(files.last().map_or(1, |(last, _)| last + 1), |(number, _)| *number);
        let text = format!("{} {passed} {all}\n{body}", seconds_now());
        write_atomically(&self.0.join(format!("{number}{ending}")), text.as_bytes())?;
        if known.is_none() { self.prune() } else { Ok(()) }
    }

    /// The oldest go first, but never the best or the latest.
    fn prune(&self) -> io::Result<()> {
        let files = self.files();
        let size = |path: &Path| path.metadata().map_or(0, |about| about.len());
        let (mut count, mut bytes) =
            (files.len(), files.iter().map(|(_, path)| size(path)).sum::<u64>());
        let fits = |count, bytes| count <= MOST_VERSIONS && bytes <= MOST_BYTES;
        let all = if fits(count, bytes) { Vec::new() } else { self.all() };
        let spared =
            [all.iter().max_by_key(|it| it.checks.0), all.last()].map(|it| it.map(|it| it.number));
        for version in all.iter().filter(|it| !spared.contains(&Some(it.number))) {
            if let Some((_, path)) =
                files.iter().find(|(number, _)| *number == version.number && !fits(count, bytes))
            {
                (count, bytes) = (count - 1, bytes.saturating_sub(size(path)));
                fs::remove_file(path)?;
            }
        }
        Ok(())
    }

    /// In order of their numbers.
    fn files(&self) -> Vec<(u32, PathBuf)> {
        let numbered = |entry: fs::DirEntry| {
            Some((entry.file_name().to_str()?.split_once('-')?.0.parse().ok()?, entry.path()))
        };
        let mut files: Vec<_> =
            fs::read_dir(&self.0).into_iter().flatten().flatten().filter_map(numbered).collect();
        files.sort();
        files
    }
}

pub fn seconds_now() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs()
}

fn read(number: u32, path: &Path) -> Option<Version> {
    let file = fs::read_to_string(path).ok()?;
    let (head, mut rest) = file.split_once('\n')?;
    let [time, passed, all] = Vec::from_iter(head.split(' '))[..] else { return None };
    let mut sources = Sources::new();
    while let Some((line, after)) = rest.split_once('\n') {
        let (length, path) = line.split_once(' ')?;
        let (text, after) = after.split_at_checked(length.parse().ok()?)?;
        sources.insert(path.into(), text.into());
        rest = after.strip_prefix('\n')?;
    }
    let checks = (passed.parse().ok()?, all.parse().ok()?);
    Some(Version { number, time: time.parse().ok()?, checks, sources })
        .filter(|it| !it.sources.is_empty())
}
