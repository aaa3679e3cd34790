//! Each guard, against files, processes and listeners that the test itself sets up.

#![cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]

mod bench;
mod guards;
mod honest;
mod hostile;
pub mod hosts;
mod lifetime;
