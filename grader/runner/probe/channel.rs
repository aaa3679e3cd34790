//! The way back to the runner. It is the handle that the child was given as its standard input,
//! which is the writing end of a pipe: the one spare channel that every platform passes on.

use std::fs::File;
use std::io::{self, Write};
use std::process;
use std::sync::{LazyLock, Mutex, PoisonError};

static CHANNEL: LazyLock<Mutex<File>> = LazyLock::new(|| {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    Mutex::new(handle.expect("the answer channel is open").into())
});

/// Ends the program if the runner is gone.
pub fn send(line: &str) {
    let mut channel = CHANNEL.lock().unwrap_or_else(PoisonError::into_inner);
    if channel.write_all(format!("{line}\n").as_bytes()).is_err() {
        process::exit(1);
    }
}
