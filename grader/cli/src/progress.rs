//! How far a run has come: a bar on a terminal, and a line for each tenth elsewhere.

use std::sync::atomic::{AtomicUsize, Ordering};

use indicatif::{ProgressBar, ProgressStyle};

pub struct Progress {
    bar: ProgressBar,
    done: AtomicUsize,
    total: usize,
    did: &'static str,
}

impl Progress {
    pub const GRADING: (&str, &str) = ("Grading", "Graded");
    pub const RACING: (&str, &str) = ("Racing", "Raced");

    pub fn new((doing, did): (&'static str, &'static str), total: usize) -> Progress {
        let style = ProgressStyle::with_template("{msg} [{bar:30}] {pos} of {len}, {eta} left");
        let style = style.expect("the template is well formed").progress_chars("=> ");
        let bar = ProgressBar::new(total as u64).with_style(style).with_message(doing);
        Progress { bar, done: 0.into(), total, did }
    }

    pub fn advance(&self) {
        self.bar.inc(1);
        let done = self.done.fetch_add(1, Ordering::Relaxed) + 1;
        if self.bar.is_hidden() && done * 10 / self.total > (done - 1) * 10 / self.total {
            eprintln!("{} {done} of {}", self.did, self.total);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
