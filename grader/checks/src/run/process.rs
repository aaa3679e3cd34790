//! A child process under watch: its CPU time, its memory and its idleness.

use std::io;
use std::process::{Child, Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

use super::output::{self, Printed};
use crate::launch::{Grant, Launcher};

const POLL: Duration = Duration::from_millis(20);
const LONGEST_LINE: usize = 4 << 20;
/// A right program needs a fifth of its CPU limit at most, so this waits out a machine that gives
/// it a hundredth of a core.
const WALL_PER_CPU: u32 = 20;

/// What a child may use while the judge waits for one line.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    pub cpu: Duration,
    /// How long it may go without using any CPU time.
    pub idle: Duration,
    pub memory_bytes: u64,
}

/// Why no line came.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Ended(ExitStatus),
    OutOfTime,
    OutOfMemory,
    Waiting,
    LineTooLong,
}

/// A running child. Dropping it kills the child and everything that it started.
pub struct Process<'a> {
    child: Child,
    cancel: &'a AtomicBool,
    chunks: Receiver<Vec<u8>>,
    pending: Vec<u8>,
    /// Where the next line begins in `pending`, and how far it is known to hold no line end.
    line_start: usize,
    searched: usize,
    printed: Receiver<Vec<Printed>>,
    meter: Option<System>,
    resident_bytes: u64,
    killed: bool,
}

impl<'a> Process<'a> {
    /// Starts `command`, keeping `keep` bytes of the output of each of its `questions`.
    pub fn start(
        mut command: Command,
        (launcher, grant): (&dyn Launcher, Grant<'_>),
        cancel: &'a AtomicBool,
        (questions, keep): (usize, usize),
    ) -> io::Result<Process<'a>> {
        let (answers, answer_end) = io::pipe()?;
        let (output, output_end) = io::pipe()?;
        command.current_dir(grant.scratch).stdin(answer_end);
        command.stdout(output_end.try_clone()?).stderr(output_end);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let child = launcher.spawn(&mut command, grant)?;
        drop(command);

        let (send_chunk, chunks) = mpsc::sync_channel(16);
        let (send_printed, printed) = mpsc::channel();
        let process = Process {
            child,
            cancel,
            chunks,
            pending: Vec::new(),
            line_start: 0,
            searched: 0,
            printed,
            meter: None,
            resident_bytes: 0,
            killed: false,
        };
        thread::Builder::new().spawn(move || {
            output::drain(answers, |chunk| send_chunk.send(chunk.to_vec()).is_ok())
        })?;
        thread::Builder::new()
            .spawn(move || send_printed.send(output::collect(output, questions, keep)))?;
        Ok(process)
    }

    /// Waits for the next line that is not empty. An error is the machine's, or a cancellation.
    pub fn next_line(&mut self, allowance: Allowance) -> io::Result<Result<Vec<u8>, Stop>> {
        let mut watch = Watch::default();
        let mut last_poll = Instant::now();
        loop {
            if self.cancel.load(Ordering::Relaxed) {
                return Err(io::ErrorKind::Interrupted.into());
            }
            if let Some(line) = self.take_line() {
                return Ok(Ok(line));
            }
            if self.pending.len() > LONGEST_LINE {
                return Ok(Err(Stop::LineTooLong));
            }
            match self.chunks.recv_timeout(POLL) {
                Ok(chunk) => self.pending.extend_from_slice(&chunk),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => match self.child.try_wait()? {
                    Some(status) => return ended(status),
                    None => thread::sleep(Duration::from_micros(500)),
                },
            }
            if last_poll.elapsed() >= POLL {
                last_poll = Instant::now();
                let usage = self.usage()?;
                self.resident_bytes = usage.map_or(0, |(_, bytes)| bytes);
                if let Some(stop) = watch.observe(usage, allowance) {
                    return Ok(Err(stop));
                }
            }
        }
    }

    /// The child's memory when it was last looked at.
    pub(super) fn resident_bytes(&self) -> u64 {
        self.resident_bytes
    }

    /// Kills the child, and gives what it printed before the first question and during each.
    pub fn finish(mut self) -> Vec<Printed> {
        self.kill();
        // Without a sandbox, a stray process can hold the pipe open.
        self.printed.recv_timeout(Duration::from_secs(10)).unwrap_or_default()
    }

    fn take_line(&mut self) -> Option<Vec<u8>> {
        while let Some(offset) = self.pending[self.searched..].iter().position(|&b| b == b'\n') {
            let line = self.line_start..self.searched + offset;
            (self.line_start, self.searched) = (line.end + 1, line.end + 1);
            if !line.is_empty() {
                return Some(self.pending[line].to_vec());
            }
        }
        self.pending.drain(..self.line_start);
        (self.line_start, self.searched) = (0, self.pending.len());
        None
    }

    /// CPU time and resident bytes so far, or nothing for a child that has just ended.
    fn usage(&mut self) -> io::Result<Option<(Duration, u64)>> {
        let meter = match &mut self.meter {
            Some(meter) => meter,
            none => {
                none.insert(System::new().map_err(|error| io::Error::other(error.to_string()))?)
            }
        };
        let pid = Pid::from_u32(self.child.id());
        let wanted = ProcessRefreshKind::nothing().with_cpu().with_memory().without_tasks();
        meter.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), true, wanted);
        let process = meter.process(pid);
        Ok(process.map(|p| (Duration::from_millis(p.accumulated_cpu_time()), p.memory())))
    }

    fn kill(&mut self) {
        if std::mem::replace(&mut self.killed, true) {
            return;
        }
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Drop for Process<'_> {
    fn drop(&mut self) {
        self.kill();
    }
}

fn ended(status: ExitStatus) -> io::Result<Result<Vec<u8>, Stop>> {
    #[cfg(unix)]
    if std::os::unix::process::ExitStatusExt::signal(&status) == Some(9) {
        return Err(io::Error::other(
            "a process was killed from outside, perhaps for lack of memory",
        ));
    }
    Ok(Err(Stop::Ended(status)))
}

/// The readings taken while waiting for one line. Wall time is counted in polls, so that a
/// suspended judge or a sleeping laptop uses none of it.
#[derive(Default)]
struct Watch {
    first_cpu: Option<Duration>,
    last_cpu: Duration,
    polls: u32,
    idle_polls: u32,
}

impl Watch {
    fn observe(&mut self, usage: Option<(Duration, u64)>, allowance: Allowance) -> Option<Stop> {
        let (cpu, memory) = usage.unwrap_or((self.last_cpu, 0));
        self.polls += 1;
        self.idle_polls = if cpu > self.last_cpu { 0 } else { self.idle_polls + 1 };
        self.last_cpu = cpu;
        if memory > allowance.memory_bytes {
            Some(Stop::OutOfMemory)
        } else if cpu.saturating_sub(*self.first_cpu.get_or_insert(cpu)) > allowance.cpu {
            Some(Stop::OutOfTime)
        } else if POLL * self.idle_polls > allowance.idle
            || POLL * self.polls > allowance.idle + allowance.cpu * WALL_PER_CPU
        {
            Some(Stop::Waiting)
        } else {
            None
        }
    }
}
