//! Bounds a program's threads without letting the scheduler decide its verdict.
//!
//! How many threads a recursive search has at once differs from run to run, so refusing one more
//! would fail it at random. Past [`AT_ONCE`], a new thread is not refused: its starter waits for it
//! to end, and one starter at a time may do so. The search then goes on depth first.
//!
//! These functions take the place of the C library's, for the standard library too.

use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, Once, PoisonError};

use crate::channel::send;
use crate::original::original;

/// The probe's own thread is one of them.
const AT_ONCE: usize = 256 + 1;
/// Only threads that start threads without end get this far.
const MOST_RUNNING: usize = 2 * AT_ONCE;
/// A thread keeps its stack until it is joined or detached. This leaves each of [`AT_ONCE`]
/// threads room for a row of eight.
const MOST_UNJOINED: usize = 2500 + 1;
const EAGAIN: c_int = if cfg!(target_os = "macos") { 35 } else { 11 };

type Body = extern "C" fn(*mut c_void) -> *mut c_void;

struct Counts {
    running: usize,
    unjoined: usize,
    has_waiting_starter: bool,
}

static COUNTS: Mutex<Counts> =
    Mutex::new(Counts { running: 0, unjoined: 0, has_waiting_starter: false });
static ROOM: Condvar = Condvar::new();

thread_local! {
    /// Whether this thread's starter is waiting for it to end.
    static IS_AWAITED: Cell<bool> = const { Cell::new(false) };
}

struct Start {
    body: Body,
    argument: *mut c_void,
    /// Called when the thread ends, if its starter waits for that.
    ended: Option<Arc<Once>>,
}

fn counts() -> MutexGuard<'static, Counts> {
    COUNTS.lock().unwrap_or_else(PoisonError::into_inner)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn pthread_create(
    thread: usize,
    attributes: usize,
    body: Body,
    argument: *mut c_void,
) -> c_int {
    let is_awaited = IS_AWAITED.get();
    let is_full =
        |now: &mut Counts| !is_awaited && now.running >= AT_ONCE && now.has_waiting_starter;
    let mut now = ROOM.wait_while(counts(), is_full).unwrap_or_else(PoisonError::into_inner);
    if now.running >= MOST_RUNNING || now.unjoined >= MOST_UNJOINED {
        send("threads");
        return EAGAIN;
    }
    let is_first_to_wait = !is_awaited && now.running >= AT_ONCE;
    now.has_waiting_starter |= is_first_to_wait;
    now.running += 1;
    now.unjoined += 1;
    drop(now);
    if is_first_to_wait {
        send("crowded");
    }

    let ended = (is_awaited || is_first_to_wait).then(|| Arc::new(Once::new()));
    let start = Box::into_raw(Box::new(Start { body, argument, ended: ended.clone() }));
    type Create = unsafe extern "C" fn(usize, usize, Body, *mut c_void) -> c_int;
    // SAFETY: that is the function's type, and the first two arguments are the caller's.
    let error =
        unsafe { original::<Create>(c"pthread_create")(thread, attributes, run, start.cast()) };
    if error != 0 {
        // SAFETY: no thread took it.
        drop(unsafe { Box::from_raw(start) });
        note_end();
        note_release();
    } else if let Some(ended) = ended {
        ended.wait();
    }
    if is_first_to_wait {
        counts().has_waiting_starter = false;
        ROOM.notify_one();
    }
    error
}

extern "C" fn run(start: *mut c_void) -> *mut c_void {
    // SAFETY: `pthread_create` gave it to this thread alone.
    let start = unsafe { Box::from_raw(start.cast::<Start>()) };
    IS_AWAITED.set(start.ended.is_some());
    let result = (start.body)(start.argument);
    note_end();
    start.ended.inspect(|ended| ended.call_once(|| {}));
    result
}

#[unsafe(no_mangle)]
unsafe extern "C" fn pthread_join(thread: usize, result: usize) -> c_int {
    type Join = unsafe extern "C" fn(usize, usize) -> c_int;
    // SAFETY: that is the function's type, and the arguments are the caller's.
    let error = unsafe { original::<Join>(c"pthread_join")(thread, result) };
    note_release();
    error
}

#[unsafe(no_mangle)]
unsafe extern "C" fn pthread_detach(thread: usize) -> c_int {
    note_release();
    // SAFETY: that is the function's type, and the argument is the caller's.
    unsafe { original::<unsafe extern "C" fn(usize) -> c_int>(c"pthread_detach")(thread) }
}

fn note_end() {
    counts().running -= 1;
    ROOM.notify_one();
}

fn note_release() {
    let mut now = counts();
    now.unjoined = now.unjoined.saturating_sub(1);
}
