//! `queens count`: the number of solutions, from the fast engine.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use queens_engine::Options;

use crate::terminal;

/// A count that is over within this time shows no bar.
const REDRAW: Duration = Duration::from_millis(250);

/// Reads a board size from 1 to `most`.
pub fn parse_size(text: &str, most: usize) -> Result<usize, String> {
    let size = text.trim().parse().ok().filter(|size| (1..=most).contains(size));
    size.ok_or_else(|| format!("the size must be a whole number from 1 to {most}"))
}

pub fn run(size: usize, threads: Option<usize>) -> Result<()> {
    let cores = || thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let threads = threads.unwrap_or_else(cores);
    let done = AtomicU64::new(0);
    let progress = |fraction: f64| done.store(fraction.to_bits(), Ordering::Relaxed);
    let total = thread::scope(|scope| {
        let (_counting, finished) = mpsc::channel();
        if terminal::understands_escapes(&io::stderr()) {
            let done = &done;
            scope.spawn(move || show_progress(done, &finished));
        }
        queens_engine::count(size, &[], Options { threads, progress: Some(&progress) })
    })?;
    Ok(writeln!(io::stdout(), "{total}")?)
}

/// Draws a bar until `finished` hangs up. The cursor stays visible, so Ctrl-C needs no clean-up.
fn show_progress(done: &AtomicU64, finished: &Receiver<()>) {
    let start = Instant::now();
    let mut drawn = false;
    while finished.recv_timeout(REDRAW) == Err(RecvTimeoutError::Timeout) {
        let fraction = f64::from_bits(done.load(Ordering::Relaxed));
        let length = terminal::Size::current().width.saturating_sub(30).min(40);
        let bar = "#".repeat((fraction * length as f64) as usize);
        let left = time_left(start.elapsed(), fraction);
        eprint!("\r[{bar:-<length$}] {:3.0}%{left}\x1b[K", (fraction * 100.0).floor());
        drawn = true;
    }
    if drawn {
        eprint!("\r\x1b[K");
    }
}

fn time_left(spent: Duration, fraction: f64) -> String {
    if fraction < 0.002 {
        return String::new();
    }
    match (spent.as_secs_f64() * (1.0 - fraction) / fraction).ceil() as u64 {
        seconds @ ..120 => format!("  about {seconds} s left"),
        seconds => format!("  about {} min left", seconds / 60),
    }
}
