//! The way to a function of the C library that the probe has taken the place of.

use std::ffi::{CStr, c_char, c_void};
use std::{mem, ptr};

/// The C library's own function of this name, which must have the type `F`.
pub unsafe fn original<F>(name: &CStr) -> F {
    unsafe extern "C" {
        fn dlsym(handle: *const c_void, name: *const c_char) -> *const c_void;
    }
    let next_library = ptr::without_provenance(usize::MAX);
    // SAFETY: the handle is `RTLD_NEXT`, and the caller vouches for the type.
    unsafe { mem::transmute_copy(&dlsym(next_library, name.as_ptr())) }
}
