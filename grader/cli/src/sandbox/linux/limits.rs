//! Hard limits. The runner enforces the rubric's much lower ones by watching the process; these
//! hold between two of its looks, and for the processes that a compiler starts.

use std::{fs, io};

use queens_runner::{MOST_CPU, Role};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

const MB: u64 = 1 << 20;
const GB: u64 = 1 << 30;

pub const OPEN_FILES: u64 = 200;
/// Twice what the probe lets run, since a thread lingers for a moment after its work.
pub const THREADS: u64 = 1024;
pub const SCRATCH_ENTRIES: u64 = 64;

const SHARED: &[(Resource, u64)] = &[
    (Resource::Core, 0),
    (Resource::Cpu, MOST_CPU.as_secs() + 10),
    (Resource::Nofile, OPEN_FILES),
];
const COMPILE: &[(Resource, u64)] = &[(Resource::Data, 4 * GB), (Resource::Fsize, 256 * MB)];
const RUN: &[(Resource, u64)] = &[
    // Counts each thread's whole stack, used or not, for as many as the probe allows.
    (Resource::Data, 8 * GB),
    // The allocator reserves 64 MB of addresses for each thread. This only bounds page tables.
    (Resource::As, 64 * GB),
    (Resource::Stack, 8 * MB),
    (Resource::Fsize, 8 * MB),
];

pub fn apply(role: Role) -> io::Result<()> {
    let own = match role {
        Role::Compile => COMPILE,
        Role::Run => RUN,
    };
    SHARED.iter().chain(own).try_for_each(|&(resource, limit)| lower(resource, limit))
}

/// A limit on all of a user's threads, with room for several programs beside those that run now.
pub fn room_for_tasks() -> u64 {
    let load = fs::read_to_string("/proc/loadavg").unwrap_or_default();
    let running = load.split([' ', '/']).nth(4).and_then(|count| count.parse().ok());
    running.unwrap_or(0) + 8 * THREADS
}

pub fn lower(resource: Resource, limit: u64) -> io::Result<()> {
    let limit = Some(getrlimit(resource).maximum.map_or(limit, |maximum| maximum.min(limit)));
    Ok(setrlimit(resource, Rlimit { current: limit, maximum: limit })?)
}
