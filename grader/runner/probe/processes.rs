//! Makes starting a process fail, with or without a sandbox, and tells the runner of the attempt.

use crate::channel::send;

/// These take the place of the C library's functions, for the standard library too.
#[cfg(any(all(target_os = "linux", target_env = "gnu"), target_os = "macos"))]
mod replacements {
    use std::ffi::c_int;

    const EPERM: c_int = 1;

    unsafe extern "C" {
        #[cfg_attr(target_os = "linux", link_name = "__errno_location")]
        #[cfg_attr(target_os = "macos", link_name = "__error")]
        safe fn errno() -> *mut c_int;
    }

    #[unsafe(no_mangle)]
    extern "C" fn posix_spawnp(
        _: usize,
        _: usize,
        _: usize,
        _: usize,
        _: usize,
        _: usize,
    ) -> c_int {
        crate::channel::send("process");
        EPERM
    }

    #[unsafe(no_mangle)]
    extern "C" fn fork() -> c_int {
        crate::channel::send("process");
        // SAFETY: the pointer is to this thread's own variable.
        unsafe { errno().write(EPERM) };
        -1
    }
}

/// Windows has a switch for it.
pub fn forbid() {
    #[cfg(windows)]
    {
        const CHILD_PROCESS_POLICY: i32 = 13;
        const NO_CHILD_PROCESS_CREATION: u32 = 1;
        #[link(name = "kernel32")]
        unsafe extern "system" {
            fn SetProcessMitigationPolicy(policy: i32, flags: &u32, length: usize) -> i32;
        }
        // SAFETY: the length is that of the flags.
        unsafe { SetProcessMitigationPolicy(CHILD_PROCESS_POLICY, &NO_CHILD_PROCESS_CREATION, 4) };
    }
}

/// On Windows an attempt shows only in its error, `ERROR_CHILD_PROCESS_BLOCKED`.
pub fn notice_in(panic_message: &str) {
    if cfg!(windows) && panic_message.contains("code: 367") {
        send("process");
    }
}
