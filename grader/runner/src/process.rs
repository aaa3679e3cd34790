//! A child process under watch. Every compiler and every program is run as one.

use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{io, thread};

#[cfg(unix)]
use rustix::process::{Pid, Signal, kill_process_group};

use crate::budget::Budget;
use crate::crash::Crash;
use crate::launch::{Grant, Launcher, Role};
use crate::output::{self, Printed};
use crate::watch::{Allowance, POLL, Watch};

const LONGEST_LINE: usize = 4 << 20;
/// Most compilers have ended by then, and none has come near a limit.
const UNWATCHED_COMPILE: Duration = Duration::from_millis(250);

/// The signals that a process brings on itself. Any other comes from outside, so a sandbox must
/// let a process send itself no other.
#[cfg(unix)]
pub const OWN_SIGNALS: [i32; 10] = [
    Signal::ABORT.as_raw(),
    Signal::BUS.as_raw(),
    Signal::FPE.as_raw(),
    Signal::ILL.as_raw(),
    Signal::PIPE.as_raw(),
    Signal::SEGV.as_raw(),
    Signal::SYS.as_raw(),
    Signal::TRAP.as_raw(),
    Signal::XCPU.as_raw(),
    Signal::XFSZ.as_raw(),
];

/// What a child is started with, besides its command.
pub(crate) struct Start<'a, 'g> {
    pub launcher: &'g dyn Launcher,
    pub grant: Grant<'g>,
    pub cancel: &'a AtomicBool,
    pub budget: &'a Budget,
    pub allowance: Allowance,
    /// How many questions it will answer, and how many bytes to keep of the output of each.
    pub questions: usize,
    pub kept_bytes: usize,
}

/// A running child. Dropping it kills the child and everything that it started.
pub(crate) struct Process<'a> {
    pub watch: Watch,
    child: Child,
    cancel: &'a AtomicBool,
    budget: &'a Budget,
    chunks: Receiver<Vec<u8>>,
    pending: Vec<u8>,
    /// Where the next line begins in `pending`, and how far it is known to hold no line end.
    line_start: usize,
    searched: usize,
    printed: Receiver<Vec<Printed>>,
    is_killed: bool,
}

impl<'a> Process<'a> {
    pub fn start(mut command: Command, start: Start<'a, '_>) -> io::Result<Process<'a>> {
        let Start { launcher, grant, cancel, budget, allowance, questions, kept_bytes } = start;
        let (answers, answer_end) = io::pipe()?;
        let (output, output_end) = io::pipe()?;
        command.current_dir(grant.scratch).stdout(output_end.try_clone()?).stderr(output_end);
        match grant.role {
            Role::Run => command.stdin(answer_end),
            // Nothing is written to it, but its closing tells at once that the compiler has ended.
            Role::Compile => command.stdin(Stdio::null()).stdout(answer_end),
        };
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let child = launcher.spawn(&mut command, grant)?;
        drop(command);

        let first_look = if grant.role == Role::Compile { UNWATCHED_COMPILE } else { POLL };
        let (send_chunk, chunks) = mpsc::sync_channel(16);
        let (send_printed, printed) = mpsc::channel();
        let process = Process {
            watch: Watch::new(child.id(), allowance, first_look),
            child,
            cancel,
            budget,
            chunks,
            pending: Vec::new(),
            line_start: 0,
            searched: 0,
            printed,
            is_killed: false,
        };
        thread::Builder::new().spawn(move || {
            output::drain(answers, |chunk| send_chunk.send(chunk.to_vec()).is_ok())
        })?;
        thread::Builder::new()
            .spawn(move || send_printed.send(output::collect(output, questions, kept_bytes)))?;
        Ok(process)
    }

    /// Waits for the next line that is not empty. An error is the machine's, or a cancellation.
    pub fn next_line(&mut self) -> io::Result<Result<Vec<u8>, Crash>> {
        loop {
            if self.cancel.load(Ordering::Relaxed) {
                return Err(io::ErrorKind::Interrupted.into());
            }
            if !self.is_killed && self.watch.until_look().is_zero() {
                match self.watch.look(self.budget)? {
                    // It may have run ahead of us. The lines that it sent first still count.
                    Some(Crash::OutOfMemory) => self.kill(),
                    Some(crash) => return Ok(Err(crash)),
                    None => {}
                }
            }
            if let Some(line) = self.take_line() {
                return Ok(Ok(line));
            }
            if self.pending.len() > LONGEST_LINE {
                return Ok(Err(Crash::AnswerTooLarge));
            }
            let patience =
                if self.is_killed { output::PATIENCE } else { self.watch.until_look().min(POLL) };
            match self.chunks.recv_timeout(patience) {
                Ok(chunk) => self.pending.extend_from_slice(&chunk),
                Err(_) if self.is_killed => return Ok(Err(Crash::OutOfMemory)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => match self.child.try_wait()? {
                    Some(status) => return ended(status).map(Err),
                    None => thread::sleep(Duration::from_micros(500)),
                },
            }
        }
    }

    /// Waits for the child to stop, and gives how it did and all that was kept of its output.
    pub fn run_to_end(mut self) -> io::Result<(Crash, Printed)> {
        loop {
            if let Err(crash) = self.next_line()? {
                return Ok((crash, self.finish(0)?));
            }
        }
    }

    /// Kills the child, and gives what it printed during a question. They count from 1.
    pub fn finish(mut self, question: usize) -> io::Result<Printed> {
        self.kill();
        // Twice, since one wait may have passed while we were suspended.
        let receive = |_| self.printed.recv_timeout(output::PATIENCE).ok();
        let parts = (0..2).find_map(receive);
        let parts = parts.ok_or_else(|| io::Error::other("a process's output did not end"))?;
        Ok(parts.into_iter().nth(question).unwrap_or_default())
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

    fn kill(&mut self) {
        if std::mem::replace(&mut self.is_killed, true) {
            return;
        }
        #[cfg(unix)]
        let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Drop for Process<'_> {
    fn drop(&mut self) {
        self.kill();
    }
}

fn ended(status: ExitStatus) -> io::Result<Crash> {
    #[cfg(unix)]
    if std::os::unix::process::ExitStatusExt::signal(&status)
        .is_some_and(|signal| !OWN_SIGNALS.contains(&signal))
    {
        return Err(io::Error::other(format!(
            "a process was stopped from outside, by a person or for lack of memory ({status})"
        )));
    }
    Ok(status.code().map_or(Crash::Aborted, Crash::Exited))
}
