//! The child's side of the wire: it reads questions, calls the glue and writes what came back.
//!
//! The runner compiles this crate with the toolchain that it finds, so it uses nothing but `std`.

#![allow(unsafe_code, reason = "CPU time, threads and processes are the C library's business")]

mod channel;
mod clock;
#[cfg(any(all(target_os = "linux", target_env = "gnu"), target_os = "macos"))]
mod original;
#[cfg(any(all(target_os = "linux", target_env = "gnu"), target_os = "macos"))]
mod prints;
mod processes;
#[allow(dead_code, reason = "some systems have no use for all of it")]
mod protocol;
#[cfg(any(all(target_os = "linux", target_env = "gnu"), target_os = "macos"))]
mod threads;
pub mod variant;

use std::backtrace::Backtrace;
use std::fmt::Write as _;
use std::io::{self, Write as _};
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;
use std::{env, fs, process, thread};

use self::channel::send;
use self::protocol::{INPUT_FILE, NEXT_QUESTION, TRACE_VARIABLE};

const STACK_BYTES: usize = 8 << 20;

static FIRST_PANIC: Mutex<Option<String>> = Mutex::new(None);

/// Answers the questions that are put to one crate.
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

    pub fn take_pairs(&mut self) -> Vec<(usize, usize)> {
        (0..self.take()).map(|_| (self.take(), self.take())).collect()
    }

    pub fn give(&mut self, number: u64) {
        let _ = write!(self.answer, " {number}");
    }

    pub fn give_pairs(&mut self, pairs: &[(usize, usize)]) {
        self.give(pairs.len() as u64);
        for &(first, second) in pairs {
            self.give(first as u64);
            self.give(second as u64);
        }
    }

    pub fn give_text(&mut self, text: &str) {
        self.give(text.len() as u64);
        text.bytes().for_each(|byte| self.give(byte.into()));
    }
}

/// Answers every question in the input file, each with the glue that it names, then exits.
pub fn serve(glues: &'static [(usize, Glue)]) {
    let questions = fs::read_to_string(INPUT_FILE).expect("the questions are readable");
    processes::forbid();
    panic::set_hook(Box::new(record_panic));
    let worker = thread::Builder::new().name("checks".into()).stack_size(STACK_BYTES);
    let started = worker.spawn(move || {
        send("ready");
        for question in questions.lines() {
            let before = clock::cpu_time();
            let answer = answer(glues, question);
            send(&format!("spent {}\n{answer}", clock::cpu_time().saturating_sub(before)));
        }
        process::exit(0)
    });
    // An empty line fails to send once the runner is gone, so no endless loop outlives it.
    while started.is_ok() {
        thread::sleep(Duration::from_millis(250));
        send("");
    }
}

fn answer(glues: &[(usize, Glue)], question: &str) -> String {
    let (call, numbers) = question.split_once(' ').expect("a call and its numbers");
    let numbers: Vec<usize> = numbers.split(' ').map(|n| n.parse().expect("a number")).collect();
    let mut exchange = Exchange { numbers: numbers.into_iter(), answer: "answer".into() };
    let wanted = exchange.take();
    let (_, glue) = glues.iter().find(|(id, _)| *id == wanted).expect("a glue that was linked");
    variant::begin(exchange.take(), exchange.take());

    #[cfg(any(all(target_os = "linux", target_env = "gnu"), target_os = "macos"))]
    prints::begin_call();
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
    let (file, line) = info.location().map_or(("", 0), |at| (at.file(), at.line()));
    let message: String = info.payload_as_str().unwrap_or("").chars().take(400).collect();
    let trace = env::var_os(TRACE_VARIABLE).map(|_| Backtrace::force_capture().to_string());
    processes::notice_in(&message);
    report.give_text(file);
    report.give(line.into());
    report.give_text(&message);
    report.give_text(&trace.unwrap_or_default());
    FIRST_PANIC.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(report.answer);
}
