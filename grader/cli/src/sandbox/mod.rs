//! Confines the compiler and the student's program. `docs/instructor/sandbox.md` says what is
//! guarded and what is not.

#[cfg_attr(
    all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")),
    path = "linux/mod.rs"
)]
mod platform;
mod unavailable;

pub use self::platform::Sandbox;
pub use self::unavailable::Unavailable;
