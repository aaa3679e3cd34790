//! Grants made of file permissions, which keep the processes in one jail apart.
//!
//! Each scratch folder gets a user of its own. Each granted file gets a group of its own, and a
//! process joins the groups of just its files, so processes with different grants can run at once.

use std::fs::{self, Metadata, Permissions};
use std::io;
use std::iter::Cycle;
use std::ops::Range;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use queens_runner::{Grant, Role};
use rustix::fs::Mode;
use rustix::process::{Gid, Uid, umask};
use rustix::thread::{set_thread_groups, set_thread_res_gid, set_thread_res_uid};
use walkdir::WalkDir;

/// Above the accounts of a container's image, and within the ids that any container maps. They come
/// round again long after the folders that had them are gone.
const IDS: Range<u32> = 20_000..60_000;
/// The group of every program, and of no compiler.
pub const PROGRAMS: u32 = IDS.end;

pub struct Users {
    work: PathBuf,
    unused_ids: Mutex<Cycle<Range<u32>>>,
}

pub struct Identity {
    id: u32,
    groups: Vec<Gid>,
}

impl Users {
    /// Whatever we write in `work` must be closed to others, or in a folder that is.
    pub fn within(work: &Path) -> io::Result<Self> {
        set_mode(work, 0o711)?;
        Ok(Self { work: work.canonicalize()?, unused_ids: Mutex::new(IDS.cycle()) })
    }

    pub fn admit(&self, grant: Grant<'_>) -> io::Result<Identity> {
        let mut unused_ids = self.unused_ids.lock().unwrap_or_else(PoisonError::into_inner);
        let mut keep_or_replace = |id| {
            if IDS.contains(&id) { id } else { unused_ids.next().expect("a cycle has no end") }
        };
        let scratch = grant.scratch.canonicalize()?;
        if !scratch.starts_with(&self.work) {
            let (scratch, work) = (scratch.display(), self.work.display());
            return Err(io::Error::other(format!("{scratch} is not within {work}")));
        }

        let id = keep_or_replace(scratch.metadata()?.uid());
        self.visit(&scratch, |path, metadata| {
            chown(path, Some(id), None)?;
            set_mode(path, metadata.mode() & 0o700)
        })?;
        let mut groups = Vec::from_iter((grant.role == Role::Run).then(|| Gid::from_raw(PROGRAMS)));
        for granted in grant.read {
            self.visit(&granted.canonicalize()?, |path, metadata| {
                // What a process creates has that process's own id for a group.
                let own_group = metadata.gid() != metadata.uid() && metadata.mode() & 0o040 != 0;
                let group = keep_or_replace(if own_group { metadata.gid() } else { 0 });
                groups.push(Gid::from_raw(group));
                chown(path, None, Some(group))?;
                let like_the_owner = (metadata.mode() & 0o500) >> 3;
                set_mode(path, metadata.mode() & 0o701 | like_the_owner)
            })?;
        }
        Ok(Identity { id, groups })
    }

    /// If `top` is in the work folder, opens a way to it, and visits it and all beneath it.
    fn visit(
        &self,
        top: &Path,
        mut visitor: impl FnMut(&Path, Metadata) -> io::Result<()>,
    ) -> io::Result<()> {
        if !top.starts_with(&self.work) {
            return Ok(());
        }
        for folder in top.ancestors().skip(1).take_while(|folder| folder.starts_with(&self.work)) {
            set_mode(folder, folder.metadata()?.mode() | 0o011)?;
        }
        for entry in WalkDir::new(top) {
            let entry = entry?;
            if !entry.path_is_symlink() {
                visitor(entry.path(), entry.path().metadata()?)?;
            }
        }
        Ok(())
    }
}

fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
    fs::set_permissions(path, Permissions::from_mode(mode))
}

impl Identity {
    /// Called in the child.
    pub fn assume(&self) -> io::Result<()> {
        let (user, group) = (Uid::from_raw(self.id), Gid::from_raw(self.id));
        set_thread_groups(&self.groups)?;
        set_thread_res_gid(group, group, group)?;
        set_thread_res_uid(user, user, user)?;
        umask(Mode::RWXG | Mode::RWXO);
        Ok(())
    }
}
