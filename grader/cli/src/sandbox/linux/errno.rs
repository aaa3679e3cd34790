//! Errors from the C library.

use std::io;

/// The result of a C call that returns -1 and sets `errno` when it fails.
pub fn checked<T: PartialEq + From<i8>>(result: T) -> io::Result<T> {
    if result == T::from(-1) { Err(io::Error::last_os_error()) } else { Ok(result) }
}
