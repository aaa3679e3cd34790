//! One child, working through its questions in order.

use std::fs::File;
use std::io::{self, Read};
use std::time::Duration;

use tempfile::TempDir;

use crate::budget::Budget;
use crate::context::confirm;
use crate::crash::Crash;
use crate::output::Printed;
use crate::process::Process;
use crate::program::Program;
use crate::protocol::{FLOOD_BYTES, OUT_OF_MEMORY, OUT_OF_STACK};
use crate::rustc::Rustc;
use crate::watch::Allowance;
use crate::wire::{Answer, Forbidden, Message, Panic, Question};

const PRINTED_BYTES: usize = 1000;
const TO_START: Duration = Duration::from_secs(2);

/// What came of one question.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    Answer(Answer),
    Panic(Panic),
    Crash(Crash),
}

pub struct ChildSession<'a> {
    program: &'a Program,
    /// The child, or how it stopped.
    child: Result<Process<'a>, Crash>,
    /// Its working folder.
    scratch: Option<TempDir>,
    asked: usize,
    printed: Printed,
    /// What the last call was refused.
    pub refused: Option<Forbidden>,
    /// The CPU time of the calls so far, by the child's own account.
    pub spent: Duration,
    /// For the last call.
    allowance: Allowance,
}

impl<'a> ChildSession<'a> {
    /// Starts a fresh child on these questions, for the glue with this id.
    pub fn start(
        rustc: &Rustc,
        program: &'a Program,
        (glue, questions): (usize, &[Question]),
        budget: &'a Budget,
    ) -> io::Result<ChildSession<'a>> {
        let mut input = String::new();
        questions.iter().for_each(|question| question.write_line(glue, &mut input));
        let start = || {
            if budget.is_spent() {
                return Ok(Err(Crash::OverBudget));
            }
            let kept = (questions.len(), PRINTED_BYTES);
            let (mut process, scratch) = program.start(&input, TO_START, kept, budget)?;
            Ok(process.next_line()?.and_then(|line| match Message::parse(&line) {
                Some(Message::Ready) => Ok((process, scratch)),
                _ => Err(Crash::Garbled),
            }))
        };
        // Code can run before `main`, so a child that is never ready may be its own fault.
        let is_doubtful = |child: &Result<_, Crash>| child.as_ref().is_err_and(|it| !it.is_slow());
        let (child, scratch) = match confirm(start, is_doubtful, || rustc.prove())? {
            Ok((process, scratch)) => (Ok(process), Some(scratch)),
            Err(crash) => (Err(crash), None),
        };
        let (asked, printed, refused, spent) = Default::default();
        let allowance = program.allowance(TO_START);
        Ok(ChildSession { program, child, scratch, asked, printed, refused, spent, allowance })
    }

    /// Leaves each call a tenth of its sleep, so that a deadlock is waited out in full only once.
    pub fn allow_only_naps(&mut self) {
        self.allowance.sleep /= 10;
    }

    pub fn lower_memory_to(&mut self, bytes: u64) {
        self.allowance.memory_bytes = self.allowance.memory_bytes.min(bytes);
    }

    /// The reply to the next question, which may use `limit` of CPU time. A crash ends the session.
    pub fn next_reply(&mut self, limit: Duration) -> io::Result<Reply> {
        let process = match &mut self.child {
            Ok(process) => process,
            Err(crash) => return Ok(Reply::Crash(*crash)),
        };
        self.allowance.cpu = self.program.allowance(limit).cpu;
        let allowance = self.allowance;
        process.watch.allow(allowance);
        self.asked += 1;
        self.refused = None;
        let mut is_crowded = false;
        let crash = loop {
            match process.next_line()?.map(|line| Message::parse(&line)) {
                Ok(Some(Message::Answer(answer))) => return Ok(Reply::Answer(answer)),
                Ok(Some(Message::Panic(panic))) => return Ok(Reply::Panic(panic)),
                // The watch does not see a call that ran ahead of it. This does.
                Ok(Some(Message::Spent(cpu))) if cpu > allowance.cpu => {
                    break Crash::OutOfTime(allowance.cpu);
                }
                Ok(Some(Message::Spent(cpu))) => self.spent += cpu,
                Ok(Some(Message::Refused(what))) => self.refused = Some(what),
                Ok(Some(Message::Crowded)) => is_crowded = true,
                Ok(Some(Message::Ready) | None) => break Crash::Garbled,
                Err(crash) => break crash,
            }
        };
        if is_crowded && crash == Crash::Waiting {
            self.refused = Some(Forbidden::TooManyThreads);
        }
        let is_greedy = process.watch.is_greedy();
        self.end(crash)?;
        let said = |phrase| self.printed.ends_with_mention_of(phrase);
        Ok(Reply::Crash(match crash {
            Crash::OutOfTime(_) | Crash::Waiting if self.printed.bytes > FLOOD_BYTES as u64 => {
                Crash::Flood
            }
            // Which limit a greedy loop meets first depends on the machine, so both get one name.
            Crash::OutOfTime(_) if is_greedy => Crash::OutOfMemory,
            Crash::Aborted | Crash::Exited(_) if said(OUT_OF_STACK) => Crash::StackOverflow,
            Crash::Aborted | Crash::Exited(_) if said(OUT_OF_MEMORY) => Crash::OutOfMemory,
            crash => crash,
        }))
    }

    /// Ends the session, and gives the start of a file that the child wrote in its working folder.
    pub fn file(mut self, name: &str, most_bytes: u64) -> io::Result<String> {
        self.end(Crash::Aborted)?;
        let path = self.scratch.as_ref().map(|scratch| scratch.path().join(name));
        // A child could leave a link or a pipe there.
        let path = path.filter(|path| path.symlink_metadata().is_ok_and(|it| it.is_file()));
        let mut text = String::new();
        let file = path.and_then(|path| File::open(path).ok());
        let _ = file.map(|file| file.take(most_bytes).read_to_string(&mut text));
        Ok(text)
    }

    /// Ends the session, and gives what was printed during the last question that was replied to.
    pub fn printed(mut self) -> io::Result<Printed> {
        self.end(Crash::Aborted)?;
        Ok(self.printed)
    }

    fn end(&mut self, crash: Crash) -> io::Result<()> {
        if let Ok(process) = std::mem::replace(&mut self.child, Err(crash)) {
            self.printed = process.finish(self.asked)?;
        }
        Ok(())
    }
}
