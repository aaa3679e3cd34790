//! A fast counter of N-queens solutions.
//!
//! ```
//! use queens_engine::{Options, count};
//!
//! assert_eq!(count(8, &[], Options::default()), Ok(92));
//! assert_eq!(count(8, &[(0, 0)], Options::default()), Ok(88));
//! ```
//!
//! It joins quadrants into halves, and counts the pairs of halves that fit together.
//! `docs/reference/engine.md` explains the method.

mod board;
mod buckets;
mod layout;
mod matcher;
mod quadrant;
mod symmetry;
mod task;

use std::sync::Mutex;
use std::{fmt, thread};

use board::Board;
use task::{Task, Workspace};

pub use self::board::MAX_SIZE;

/// How to run a count.
#[derive(Clone, Copy)]
pub struct Options<'a> {
    /// The most threads to use, the caller's own included: at least one. It uses no more than there
    /// are cores.
    pub threads: usize,
    /// Called now and then, from any of the threads, with the fraction done. It never falls, and
    /// ends at 1.
    pub progress: Option<&'a (dyn Fn(f64) + Sync)>,
}

impl Default for Options<'_> {
    fn default() -> Self {
        Self { threads: 1, progress: None }
    }
}

/// Why a count was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Error {
    /// The size is 0, or above [`MAX_SIZE`].
    Size(usize),
    /// A blocked square is not on the board.
    OffBoard { row: usize, col: usize, size: usize },
    /// [`Options::threads`] is 0.
    NoThreads,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Size(size) => {
                write!(f, "cannot count a board of size {size}: choose a size from 1 to {MAX_SIZE}")
            }
            Self::OffBoard { row, col, size } => {
                write!(
                    f,
                    "the blocked square at row {row}, column {col} is not on a board of size {size}"
                )
            }
            Self::NoThreads => write!(f, "cannot count on 0 threads: choose 1 or more"),
        }
    }
}

impl std::error::Error for Error {}

/// Counts the ways to place `size` queens that do not attack each other, with none on a `blocked`
/// (row, column).
///
/// It is fastest when the blocked squares look the same after any rotation or mirroring.
pub fn count(size: usize, blocked: &[(usize, usize)], options: Options<'_>) -> Result<u64, Error> {
    if !(1..=MAX_SIZE).contains(&size) {
        return Err(Error::Size(size));
    }
    if let Some(&(row, col)) = blocked.iter().find(|&&(row, col)| row >= size || col >= size) {
        return Err(Error::OffBoard { row, col, size });
    }
    if options.threads == 0 {
        return Err(Error::NoThreads);
    }
    let mut board = Board::new(size);
    for &(row, col) in blocked {
        board.block(row, col);
    }
    let tasks = symmetry::cases(board).iter().flat_map(task::tasks).collect();
    Ok(run(tasks, options) / symmetry::WHOLE)
}

/// Shares the tasks between threads, and adds up their results.
fn run(tasks: Vec<Task>, options: Options<'_>) -> u64 {
    const UNPOISONED: &str = "no other counting thread has panicked";
    let report = options.progress.unwrap_or(&|_| {});
    // Threads beyond the cores would only cost memory.
    let threads = options.threads.min(thread::available_parallelism().map_or(1, usize::from));
    let effort: usize = tasks.iter().map(Task::effort).sum();
    let queue = Mutex::new(tasks.into_iter());
    let next = || queue.lock().expect(UNPOISONED).next();
    let tally = Mutex::new((0, 0));
    let work = || {
        let mut workspace = Workspace::new();
        while let Some(task) = next() {
            let found = task.run(&mut workspace);
            // Reporting under the lock keeps the fractions in order.
            let (total, done) = &mut *tally.lock().expect(UNPOISONED);
            *total += found;
            *done += task.effort();
            if *done < effort {
                report(*done as f64 / effort as f64);
            }
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads {
            // If the system has no more threads to give, those that it gave do all the work.
            if thread::Builder::new().spawn_scoped(scope, work).is_err() {
                break;
            }
        }
        work();
    });
    report(1.0);
    tally.into_inner().expect(UNPOISONED).0
}
