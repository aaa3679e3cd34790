//! What the system says of a running process.

use std::fs;
use std::time::Duration;

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

#[derive(Clone, Copy, Default)]
pub(crate) struct Usage {
    pub cpu: Duration,
    pub resident_bytes: u64,
}

/// Why a process is using no CPU time. The most active of its threads speaks for it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stall {
    Asleep,
    OnDisk,
    /// It would run, but the machine is busy or someone has stopped it.
    HeldUp,
}

pub(crate) struct Meter {
    pid: Pid,
    /// Made when first needed: most children end before they are looked at.
    system: Option<System>,
}

impl Meter {
    pub fn new(pid: u32) -> Meter {
        Meter { pid: Pid::from_u32(pid), system: None }
    }

    /// Nothing, for a process that has just ended.
    pub fn usage(&mut self) -> Option<Usage> {
        let system = self.system.get_or_insert_with(System::new);
        let wanted = ProcessRefreshKind::nothing().with_cpu().with_memory().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[self.pid]), true, wanted);
        system.process(self.pid).map(|process| Usage {
            cpu: Duration::from_millis(process.accumulated_cpu_time()),
            resident_bytes: process.memory(),
        })
    }

    /// Only Linux tells. Elsewhere a process that uses no CPU time counts as asleep.
    pub fn stall(&self) -> Stall {
        let threads = fs::read_dir(format!("/proc/{}/task", self.pid)).into_iter().flatten();
        let of_thread = |thread: fs::DirEntry| {
            let stat = fs::read(thread.path().join("stat")).ok()?;
            // The state follows the name, which is in brackets and may hold any.
            Some(match stat.get(stat.iter().rposition(|&byte| byte == b')')? + 2)? {
                b'R' | b'T' | b't' => Stall::HeldUp,
                b'D' => Stall::OnDisk,
                _ => Stall::Asleep,
            })
        };
        threads.flatten().filter_map(of_thread).max().unwrap_or(Stall::Asleep)
    }
}
