//! Putting other files in a step's folder, with the student's own moved to a backup.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, ensure};
use queens_checks::report::Tone;
use queens_checks::step::Step;
use queens_checks::versions::STATE_FOLDER;

use crate::console;
use crate::workspace::Workspace;

/// Each file's path, with `/`, and its bytes.
pub type Files = BTreeMap<String, Vec<u8>>;

/// In bytes: what every common file system takes.
const LONGEST_NAME: usize = 255;
const LONGEST_PATH: usize = 1024;

/// Refuses paths that leave their folder, or that would stop a replacement halfway.
pub fn check_paths(files: &Files) -> Result<()> {
    let is_name = |name: &str| {
        !["", "."].contains(&name) && name.len() <= LONGEST_NAME && !name.contains('\0')
    };
    for path in files.keys() {
        let stays_inside =
            Path::new(path).components().all(|part| matches!(part, Component::Normal(_)));
        ensure!(
            stays_inside && path.len() <= LONGEST_PATH && path.split('/').all(is_name),
            "no file can be called {path:?}"
        );
        for (end, _) in path.match_indices('/') {
            let folder = &path[..end];
            ensure!(!files.contains_key(folder), "{folder:?} is both a file and a folder");
        }
    }
    Ok(())
}

pub struct Replacement {
    /// Nothing for the files at the top of `exercises`.
    step: Option<&'static Step>,
    folder: PathBuf,
    to_write: Files,
    /// What is in the way, and what `src/` should no longer hold.
    pub to_move: Vec<PathBuf>,
}

impl Replacement {
    /// What it takes to make the folder hold these files, and a step's `src/` no others.
    pub fn plan(workspace: &Workspace, step: Option<&'static Step>, files: Files) -> Result<Self> {
        let folder = workspace.course.exercises.join(step.map_or("", |step| step.name));
        let (mut present, mut to_move) = (Vec::new(), Vec::new());
        if step.is_some() && folder.join("src").is_dir() {
            list_sources(&folder, "src".as_ref(), &files, &mut present, &mut to_move)
                .context("the step's src folder cannot be read")?;
        }
        let mut to_write = Files::new();
        for (name, bytes) in files {
            let path = PathBuf::from(&name);
            // Where case is ignored, asking for `helper.rs` finds a `Helper.rs` that is to move.
            let is_there = if path.starts_with("src") {
                present.contains(&path)
            } else {
                folder.join(&path).symlink_metadata().is_ok()
            };
            if !(is_there && fs::read(folder.join(&path)).is_ok_and(|old| old == bytes)) {
                to_move.extend(is_there.then_some(path));
                to_write.insert(name, bytes);
            }
        }
        // A file may stand where a folder has to go. Those in `src` are listed already.
        let folders =
            to_write.keys().flat_map(|path| path.match_indices('/').map(|(end, _)| &path[..end]));
        let folders = folders.filter(|path| !path.starts_with("src/"));
        to_move.extend(folders.filter(|path| folder.join(path).is_file()).map(PathBuf::from));
        to_move.sort();
        to_move.dedup();
        Ok(Replacement { step, folder, to_write, to_move })
    }

    pub fn is_needless(&self) -> bool {
        self.to_write.is_empty() && self.to_move.is_empty()
    }

    /// Says where the backup is before it writes anything.
    pub fn carry_out(self, workspace: &Workspace) -> Result<()> {
        let Replacement { step, folder, to_write, to_move } = self;
        let mut is_own_work = true;
        if let Some(step) = step {
            let sources = workspace.course.sources(step)?;
            is_own_work = step.unstarted(&sources).is_none();
            // So that `restore` can undo this. The backup holds the same, should it fail.
            let _ = is_own_work.then(|| workspace.course.versions(step).keep(&sources, None));
        }
        if !to_move.is_empty() {
            let name = step.map_or("exercises", |step| step.name);
            let backup = new_backup_folder(workspace, name).context("no backup could be made")?;
            let shown = workspace.shown(&backup);
            for path in &to_move {
                // Moved whole, so that a link is never written through.
                with_folder(&backup.join(path), |kept| fs::rename(folder.join(path), kept))
                    .with_context(|| format!("{} could not be moved to {shown}", path.display()))?;
            }
            if is_own_work || to_move != [Path::new("src/lib.rs")] {
                console::print(&console::paragraph(
                    Tone::Prose,
                    &format!("Your files are kept in {shown}"),
                ))?;
            }
        }
        to_write.into_iter().try_for_each(|(path, bytes)| {
            let path = folder.join(path);
            with_folder(&path, |file| fs::write(file, bytes))
                .with_context(|| format!("{} could not be written", workspace.shown(&path)))
        })
    }
}

/// Sorts what is below `inner` by its exact name: the wanted files that are `present`, and the
/// `others`, which are not to be there. An editor's hidden files are neither.
fn list_sources(
    folder: &Path,
    inner: &Path,
    wanted: &Files,
    present: &mut Vec<PathBuf>,
    others: &mut Vec<PathBuf>,
) -> io::Result<()> {
    for entry in fs::read_dir(folder.join(inner))? {
        let entry = entry?;
        let path = inner.join(entry.file_name());
        match wanted.keys().map(Path::new).find(|file| file.starts_with(&path)) {
            Some(file) if file == path => present.push(path),
            Some(_) if entry.file_type()?.is_dir() => {
                list_sources(folder, &path, wanted, present, others)?
            }
            None if entry.file_name().to_string_lossy().starts_with('.') => {}
            _ => others.push(path),
        }
    }
    Ok(())
}

/// A folder that did not exist before, so that no backup ever replaces another.
fn new_backup_folder(workspace: &Workspace, name: &str) -> io::Result<PathBuf> {
    let backups = workspace.root.join(STATE_FOLDER).join("backups");
    fs::create_dir_all(&backups)?;
    let mut number = 1;
    loop {
        let folder = backups.join(format!("{name}-{number}"));
        match fs::create_dir(&folder) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            created => return created.map(|()| folder),
        }
    }
}

fn with_folder(file: &Path, make: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<()> {
    fs::create_dir_all(file.parent().unwrap_or(file))?;
    make(file)
}
