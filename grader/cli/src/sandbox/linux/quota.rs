//! Counts a program's threads and scratch files. No resource limit does: the one on threads
//! exempts root and counts all of a user's programs together, and there is none on files.

use std::collections::HashSet;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use rustix::io::Errno;
use rustix::process::{Gid, Pid, Resource, Rlimit, Uid, geteuid, prlimit};
use rustix::thread::{set_thread_res_gid, set_thread_res_uid};
use walkdir::WalkDir;

use super::limits::{SCRATCH_ENTRIES, THREADS};
use super::syscalls::Cost;

pub struct Quota {
    scratch: PathBuf,
    entries_at_start: u64,
    /// A removed file keeps its space while it is open or mapped, so it still counts.
    removals: u64,
    /// Threads that were allowed an entry, which may not be there to count yet.
    writers: HashSet<u32>,
    threads_started: u64,
}

impl Quota {
    pub fn new(scratch: &Path) -> Self {
        Self {
            scratch: scratch.into(),
            entries_at_start: entries(scratch),
            removals: 0,
            writers: HashSet::new(),
            threads_started: 0,
        }
    }

    /// For a program that no meter holds up. Once past a limit, it can make no more of that.
    pub fn look_at(&self, program: u32) {
        let close = |resource| {
            // In a container, root may limit only its own user's processes. This thread becomes one.
            if let Ok(user) = self.scratch.metadata().map(|it| it.uid())
                && geteuid().is_root()
            {
                let _ = set_thread_res_gid(Gid::from_raw(user), None, None);
                let _ = set_thread_res_uid(Uid::from_raw(user), None, None);
            }
            let none = Rlimit { current: Some(0), maximum: Some(0) };
            Pid::from_raw(program.cast_signed()).map(|pid| prlimit(Some(pid), resource, none))
        };
        if entries(&self.scratch) > self.entries_at_start + SCRATCH_ENTRIES {
            _ = [Resource::Nofile, Resource::Fsize].map(close);
        }
        if threads_beside(program) > THREADS {
            close(Resource::Nproc);
        }
    }

    pub fn charge(&mut self, thread: u32, cost: Cost) -> Result<(), Errno> {
        match cost {
            Cost::Thread => {
                self.threads_started += 1;
                if self.threads_started >= THREADS && threads_beside(thread) >= THREADS {
                    return Err(Errno::AGAIN);
                }
            }
            Cost::Entry => {
                self.writers.remove(&thread);
                let used = entries(&self.scratch) + self.removals + self.writers.len() as u64;
                if used >= self.entries_at_start + SCRATCH_ENTRIES {
                    return Err(Errno::DQUOT);
                }
                self.writers.insert(thread);
            }
            Cost::Removal => self.removals += 1,
        }
        Ok(())
    }
}

/// A path too long to look into might hide any number.
fn entries(folder: &Path) -> u64 {
    WalkDir::new(folder).into_iter().map(|entry| entry.map_or(SCRATCH_ENTRIES, |_| 1)).sum()
}

fn threads_beside(thread: u32) -> u64 {
    // A folder has two links, and one for each folder in it.
    fs::metadata(format!("/proc/{thread}/task")).map_or(THREADS, |task| task.nlink() - 2)
}
