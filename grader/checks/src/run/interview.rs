//! Putting questions to one step of a built program.

use std::path::Path;
use std::time::Duration;
use std::{fs, io};

use tempfile::TempDir;

use super::output::Printed;
use super::probe::TRACE_VARIABLE;
use super::process::{Allowance, Process, Stop};
use super::wire::{Answer, Message, Panic, Question};
use crate::build::Build;
use crate::launch::{Grant, Role};
use crate::steps::Step;
use crate::verdict::Place;

const PRINTED_BYTES: usize = 1000;
const FLOOD_BYTES: u64 = 200_000;
const IDLE: Duration = Duration::from_secs(3);
const AFTER_A_HANG: Duration = Duration::from_secs(1);
const TO_START: Duration = Duration::from_secs(60);

/// What came of one question.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    Answer(Answer),
    Panic(Panic),
    Crash(Crash),
}

/// A way of giving no answer that ends the child.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crash {
    OutOfTime(Duration),
    Flood,
    Waiting,
    OutOfMemory,
    StackOverflow,
    Exited(i32),
    Aborted,
    AnswerTooLarge,
    Garbled,
}

impl Crash {
    /// Whether it takes a whole limit to see, so that it is not worth seeing twice.
    pub fn is_slow(self) -> bool {
        matches!(
            self,
            Crash::OutOfTime(_)
                | Crash::Flood
                | Crash::Waiting
                | Crash::OutOfMemory
                | Crash::AnswerTooLarge
        )
    }
}

/// A step that is ready for questions.
pub struct Interview<'a> {
    build: &'a Build<'a>,
    program: &'a Path,
    step: &'static Step,
    has_hung: bool,
}

/// One child, working through its questions in order.
pub struct Round<'a, 'i> {
    interview: &'i mut Interview<'a>,
    process: Option<Process<'a>>,
    answered: usize,
    printed: Printed,
    _scratch: TempDir,
}

impl<'a> Interview<'a> {
    pub(crate) fn new(build: &'a Build<'a>, program: &'a Path, step: &'static Step) -> Self {
        Interview { build, program, step, has_hung: false }
    }

    pub fn step(&self) -> &'static Step {
        self.step
    }

    pub fn has_hung(&self) -> bool {
        self.has_hung
    }

    /// Starts a fresh child on these questions.
    pub fn begin<'i>(&'i mut self, questions: &[Question]) -> io::Result<Round<'a, 'i>> {
        self.start(questions, false)
    }

    /// The innermost line of this step that was running when `question` panicked elsewhere. It
    /// takes a second build, with line tables, which most submissions never need.
    pub fn trace(&self, question: Question, limit: Duration) -> io::Result<Option<Place>> {
        let build = self.build.with_line_tables()?;
        let Ok(mut interview) = build.interview(self.step)? else { return Ok(None) };
        let Reply::Panic(panic) = interview.start(&[question], true)?.next_reply(limit * 3)? else {
            return Ok(None);
        };
        let folder = self.step.source_folder();
        Ok(panic.backtrace.replace('\\', "/").lines().find_map(|frame| {
            let mut pieces = frame[frame.find(&folder)?..].split(':');
            Some(Place { file: pieces.next()?.into(), line: pieces.next()?.parse().ok()? })
        }))
    }

    fn start<'i>(&'i mut self, questions: &[Question], trace: bool) -> io::Result<Round<'a, 'i>> {
        let workshop = self.build.workshop();
        let scratch = workshop.scratch()?;
        let mut text = String::new();
        questions.iter().for_each(|question| question.write_line(self.step.number, &mut text));
        fs::write(scratch.path().join("questions"), text)?;

        let mut command = workshop.toolchain.command_for(self.program);
        command.arg("questions").env("RUST_BACKTRACE", "0");
        if trace {
            command.env(TRACE_VARIABLE, "1");
        }
        let read = [self.program.to_owned(), workshop.toolchain.library_folder().to_owned()];
        let grant = Grant { role: Role::Run, read: &read, scratch: scratch.path() };
        let kept = (questions.len(), PRINTED_BYTES);
        let mut process =
            Process::start(command, (workshop.launcher, grant), workshop.cancel, kept)?;

        let memory_bytes = workshop.limits.memory_bytes();
        match process.next_line(Allowance { cpu: TO_START, idle: TO_START, memory_bytes })? {
            Ok(line) if Message::parse(&line) == Some(Message::Ready) => Ok(Round {
                interview: self,
                process: Some(process),
                answered: 0,
                printed: Printed::default(),
                _scratch: scratch,
            }),
            _ => {
                let said = process.finish().first().map(Printed::head).unwrap_or_default();
                Err(io::Error::other(format!("the built program did not start: {}", said.trim())))
            }
        }
    }

    /// Once a step has hung it is known to be wrong, and its other checks get less patience.
    fn allowance(&self, limit: Duration) -> Allowance {
        let limits = self.build.workshop().limits;
        let (cpu, idle) = if self.has_hung {
            ((limit / 4).min(AFTER_A_HANG), AFTER_A_HANG)
        } else {
            (limit, IDLE)
        };
        let scaled = |time: Duration| time.mul_f64(limits.time_factor);
        Allowance {
            cpu: scaled(cpu),
            idle: scaled(idle).max(idle),
            memory_bytes: limits.memory_bytes(),
        }
    }
}

impl Round<'_, '_> {
    /// The reply to the next question, which may use `limit` of CPU time. A crash ends the round.
    pub fn next_reply(&mut self, limit: Duration) -> io::Result<Reply> {
        let allowance = self.interview.allowance(limit);
        let process = self.process.as_mut().expect("no question follows a crash");
        let line = process.next_line(allowance)?;
        // Which limit a greedy loop meets first depends on the machine, so both get one name.
        let is_greedy = process.resident_bytes() > allowance.memory_bytes / 8;
        self.answered += 1;
        let stop = match line.map(|line| Message::parse(&line)) {
            Ok(Some(Message::Answer(answer))) => return Ok(Reply::Answer(answer)),
            Ok(Some(Message::Panic(panic))) => return Ok(Reply::Panic(panic)),
            Ok(_) => None,
            Err(stop) => Some(stop),
        };
        self.end();
        let said = |phrase| self.printed.ends_with_mention_of(phrase);
        let crash = match stop {
            None => Crash::Garbled,
            Some(Stop::OutOfTime | Stop::Waiting) if self.printed.bytes > FLOOD_BYTES => {
                Crash::Flood
            }
            Some(Stop::OutOfTime) if is_greedy => Crash::OutOfMemory,
            Some(Stop::OutOfTime) => Crash::OutOfTime(allowance.cpu),
            Some(Stop::Waiting) => Crash::Waiting,
            Some(Stop::OutOfMemory) => Crash::OutOfMemory,
            Some(Stop::LineTooLong) => Crash::AnswerTooLarge,
            Some(Stop::Ended(_)) if said("overflowed its stack") => Crash::StackOverflow,
            Some(Stop::Ended(_)) if said("memory allocation of") => Crash::OutOfMemory,
            Some(Stop::Ended(status)) => status.code().map_or(Crash::Aborted, Crash::Exited),
        };
        self.interview.has_hung |= crash.is_slow();
        Ok(Reply::Crash(crash))
    }

    /// Ends the round, and gives what was printed during the last question that was replied to.
    pub fn printed(mut self) -> Printed {
        self.end();
        self.printed
    }

    fn end(&mut self) {
        if let Some(process) = self.process.take() {
            self.printed = process.finish().into_iter().nth(self.answered).unwrap_or_default();
        }
    }
}
