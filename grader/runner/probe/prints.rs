//! Makes debug prints cheap. Only the start of a call's output is shown, so the rest is not sent.

use std::ffi::{c_int, c_void};
use std::slice;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::original::original;
use crate::protocol::{FLOOD_BYTES, OUT_OF_MEMORY, OUT_OF_STACK};

type Write = unsafe extern "C" fn(c_int, *const c_void, usize) -> isize;

// SAFETY: that is the function's type.
static WRITE: LazyLock<Write> = LazyLock::new(|| unsafe { original(c"write") });
static PRINTED: AtomicUsize = AtomicUsize::new(0);

pub fn begin_call() {
    PRINTED.store(0, Ordering::Relaxed);
}

#[unsafe(no_mangle)]
unsafe extern "C" fn write(file: c_int, bytes: *const c_void, count: usize) -> isize {
    let is_printed = matches!(file, 1 | 2) && count > 0;
    if is_printed && PRINTED.fetch_add(count, Ordering::Relaxed) > FLOOD_BYTES {
        // SAFETY: the caller vouches for so many bytes.
        let text = unsafe { slice::from_raw_parts(bytes.cast::<u8>(), count) };
        let says = |words: &str| text.windows(words.len()).any(|it| it == words.as_bytes());
        if file == 1 || !says(OUT_OF_STACK) && !says(OUT_OF_MEMORY) {
            return count.cast_signed();
        }
    }
    // SAFETY: the arguments are the caller's.
    unsafe { WRITE(file, bytes, count) }
}
