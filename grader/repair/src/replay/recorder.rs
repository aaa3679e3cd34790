// This text is added to a copy of the student's step 1, and is no module here. It writes
// one line for each note, at once, so that nothing is lost in a crash. `notes.rs` reads the lines,
// and `record.rs` supplies FILE, MOST_NOTES and DEEPEST.

use std::cell::RefCell;
use std::fs::File;
use std::io::Write;
use std::panic::Location;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, ThreadId};

use super::Board;

struct Frame {
    name: &'static str,
    /// The note of the call, until it is written.
    unwritten: Option<String>,
}

struct Tape {
    file: File,
    notes: usize,
    frames: Vec<Frame>,
    /// The functions that have made a move or recursed. Calls of other helpers are only noise.
    searchers: Vec<&'static str>,
    return_line: Option<u32>,
}

static FIRST_THREAD: OnceLock<ThreadId> = OnceLock::new();
static HAS_THREADS: AtomicBool = AtomicBool::new(false);

thread_local! {
    /// Only the first thread has the tape. It is taken out while a recorded function runs.
    static TAPE: RefCell<Option<Tape>> = const { RefCell::new(None) };
}

impl Tape {
    fn write(&mut self, note: &str) {
        self.notes += 1;
        if self.notes <= MOST_NOTES {
            let note = if self.notes == MOST_NOTES { "cut" } else { note };
            let _ = self.file.write_all(format!("{note}\n").as_bytes());
        }
    }

    fn write_calls(&mut self) {
        let written = self.frames.iter().rposition(|frame| frame.unwritten.is_none());
        for index in written.map_or(0, |index| index + 1)..self.frames.len() {
            let Frame { name, unwritten } = &mut self.frames[index];
            if !self.searchers.contains(name) {
                self.searchers.push(name);
            }
            let note = unwritten.take().unwrap_or_default();
            self.write(&note);
        }
    }
}

fn with_tape(work: impl FnOnce(&mut Tape)) {
    if let Some(mut tape) = TAPE.take() {
        work(&mut tape);
        TAPE.set(Some(tape).filter(|tape| tape.notes < MOST_NOTES));
    }
}

fn notice_other_threads() {
    if FIRST_THREAD.get().is_some_and(|first| *first != thread::current().id()) {
        HAS_THREADS.store(true, Ordering::Relaxed);
    }
}

fn queens(board: Option<&Board>) -> String {
    let Some(board) = board else { return "-".into() };
    board.queens().into_iter().map(|(row, col)| format!("{row},{col} ")).collect()
}

/// A call in progress. Dropping it notes the return.
pub struct Call {
    file: &'static str,
    last_line: u32,
    value: String,
    board: String,
}

#[track_caller]
pub fn enter(name: &'static str, args: &[(&str, i128)], board: Option<&Board>, end: u32) -> Call {
    if FIRST_THREAD.set(thread::current().id()).is_ok() {
        let (frames, searchers) = (Vec::new(), vec![name]);
        let tape = |file| Tape { file, notes: 0, frames, searchers, return_line: None };
        TAPE.set(File::create(FILE).ok().map(tape));
    }
    notice_other_threads();
    let at = Location::caller();
    with_tape(|tape| {
        let args: Vec<_> = args.iter().map(|(name, value)| format!("{name} {value}")).collect();
        let (file, line, board, args) = (at.file(), at.line(), queens(board), args.join(", "));
        let recurses = tape.frames.iter().any(|frame| frame.name == name);
        let note = format!("call\t{file}\t{line}\t{name}({args})\t{board}");
        tape.frames.push(Frame { name, unwritten: Some(note) });
        if recurses || tape.searchers.contains(&name) {
            tape.write_calls();
        }
        if tape.frames.len() > DEEPEST {
            tape.notes = tape.notes.max(MOST_NOTES - 1);
            tape.write("cut");
        }
    });
    Call { file: at.file(), last_line: end, value: String::new(), board: "-".into() }
}

/// Stands before each `return` statement.
pub fn returning(line: u32) {
    with_tape(|tape| tape.return_line = Some(line));
}

impl Call {
    pub fn leave<T: std::fmt::Debug>(mut self, value: T, board: Option<&Board>) -> T {
        with_tape(|tape| {
            if tape.frames.last().is_some_and(|frame| frame.unwritten.is_none()) {
                (self.value, self.board) = (format!("{value:?}"), queens(board));
            }
        });
        value
    }
}

impl Drop for Call {
    fn drop(&mut self) {
        let Call { file, last_line, value, board } = self;
        with_tape(|tape| {
            if thread::panicking() {
                // The replay stops with the stack as it stood at the panic.
                tape.write_calls();
                tape.notes = MOST_NOTES;
            }
            let line = tape.return_line.take().unwrap_or(*last_line);
            if tape.frames.pop().is_some_and(|frame| frame.unwritten.is_none()) {
                tape.write(&format!("return\t{file}\t{line}\t{value}\t{board}"));
            }
            if tape.frames.is_empty() && HAS_THREADS.load(Ordering::Relaxed) {
                tape.write("threads");
            }
        });
    }
}

/// Notes a change before it is made, since making it may panic.
#[track_caller]
pub fn change<T>(
    kind: &str,
    (board, row, col): (&mut Board, usize, usize),
    change: fn(&mut Board, usize, usize) -> T,
) -> T {
    let tape = note(kind, board, row, col, TAPE.take());
    let result = change(board, row, col);
    TAPE.set(tape);
    result
}

#[track_caller]
pub fn ask(
    (board, row, col): (&Board, usize, usize),
    is_safe: fn(&Board, usize, usize) -> bool,
) -> bool {
    let mut tape = TAPE.take();
    if let Some(tape) = &mut tape {
        tape.write_calls();
    }
    let safe = is_safe(board, row, col);
    TAPE.set(note(if safe { "safe" } else { "unsafe" }, board, row, col, tape));
    safe
}

#[track_caller]
fn note(kind: &str, board: &Board, row: usize, col: usize, tape: Option<Tape>) -> Option<Tape> {
    notice_other_threads();
    let mut tape = tape.filter(|tape| tape.notes < MOST_NOTES)?;
    let (file, line) = (Location::caller().file(), Location::caller().line());
    tape.return_line = None;
    tape.write_calls();
    tape.write(&format!("{kind}\t{file}\t{line}\t{row},{col}\t{}", queens(Some(board))));
    Some(tape)
}
