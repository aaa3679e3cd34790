//! The child's side of the wire: it reads questions, calls student code and writes what came back.
//!
//! This file is compiled on its own, as the crate `queens_probe`, so it uses nothing but `std`.
//! Answers leave through the handle that the child was given as its standard input, which is the
//! writing end of a pipe: the one spare channel that every platform passes on.

use std::backtrace::Backtrace;
use std::fmt::Write as _;
use std::fs::{self, File};
use std::io::{self, Write as _};
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Duration;
use std::{env, process, thread};

/// Printed before each question, so that the judge can tell whose output is whose.
pub const NEXT_QUESTION: u8 = 0x1e;
/// When this variable is set, a panic's report holds a backtrace.
pub const TRACE_VARIABLE: &str = "QUEENS_TRACE";
const STACK_BYTES: usize = 8 << 20;

static CHANNEL: OnceLock<Mutex<File>> = OnceLock::new();
static FIRST_PANIC: Mutex<Option<String>> = Mutex::new(None);

/// Answers the questions of one step.
pub type Glue = fn(&str, &mut Exchange);

/// One question's numbers, and the answer being written. Nothing here is generic, so that a
/// submission's build has as little as possible to compile.
pub struct Exchange {
    numbers: std::vec::IntoIter<usize>,
    answer: String,
}

impl Exchange {
    pub fn take(&mut self) -> usize {
        self.numbers.next().expect("the question holds another number")
    }

    pub fn take_squares(&mut self) -> Vec<(usize, usize)> {
        (0..self.take()).map(|_| (self.take(), self.take())).collect()
    }

    pub fn give(&mut self, number: u64) {
        let _ = write!(self.answer, " {number}");
    }

    pub fn give_squares(&mut self, squares: &[(usize, usize)]) {
        self.give(squares.len() as u64);
        for &(row, col) in squares {
            self.give(row as u64);
            self.give(col as u64);
        }
    }

    pub fn give_text(&mut self, text: &str) {
        self.give(text.len() as u64);
        text.bytes().for_each(|byte| self.give(byte.into()));
    }
}

/// Answers every question in the file that the first argument names, then exits.
pub fn serve(steps: &'static [(usize, Glue)]) {
    let path = env::args_os().nth(1).expect("a file of questions");
    let questions = fs::read_to_string(path).expect("the questions are readable");
    CHANNEL.get_or_init(|| Mutex::new(channel().expect("the answer channel is open")));
    panic::set_hook(Box::new(record_panic));
    let worker = thread::Builder::new().name("checks".into()).stack_size(STACK_BYTES);
    let started = worker.spawn(move || {
        send("ready");
        questions.lines().for_each(|question| send(&answer(steps, question)));
        process::exit(0)
    });
    // An empty line fails to send once the judge is gone, so no endless loop outlives it.
    while started.is_ok() {
        thread::sleep(Duration::from_millis(250));
        send("");
    }
}

fn answer(steps: &[(usize, Glue)], question: &str) -> String {
    let (call, numbers) = question.split_once(' ').expect("a call and its numbers");
    let numbers: Vec<usize> = numbers.split(' ').map(|n| n.parse().expect("a number")).collect();
    let mut exchange = Exchange { numbers: numbers.into_iter(), answer: "answer".into() };
    let step = exchange.take();
    let (_, glue) = steps.iter().find(|(number, _)| *number == step).expect("a built step");

    let _ = io::stdout().write_all(&[NEXT_QUESTION]).and_then(|()| io::stdout().flush());
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| glue(call, &mut exchange)));
    let _ = io::stdout().flush();
    let report = FIRST_PANIC.lock().unwrap_or_else(PoisonError::into_inner).take();
    match outcome {
        Ok(()) => exchange.answer,
        Err(_) => report.unwrap_or_else(|| "panic 0 0 0 0".into()),
    }
}

fn record_panic(info: &panic::PanicHookInfo<'_>) {
    let mut report = Exchange { numbers: Vec::new().into_iter(), answer: "panic".into() };
    let (file, line) = info.location().map_or(("", 0), |place| (place.file(), place.line()));
    let message: String = info.payload_as_str().unwrap_or("").chars().take(400).collect();
    let trace = env::var_os(TRACE_VARIABLE).map(|_| Backtrace::force_capture().to_string());
    report.give_text(file);
    report.give(line.into());
    report.give_text(&message);
    report.give_text(&trace.unwrap_or_default());
    FIRST_PANIC.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(report.answer);
}

fn send(line: &str) {
    let channel = CHANNEL.get().expect("the channel is opened first");
    let mut channel = channel.lock().unwrap_or_else(PoisonError::into_inner);
    if channel.write_all(format!("{line}\n").as_bytes()).is_err() {
        process::exit(1);
    }
}

fn channel() -> io::Result<File> {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    handle.map(File::from)
}
