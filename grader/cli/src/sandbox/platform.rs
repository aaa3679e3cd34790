//! The sandbox on a system that has none. On Linux, `linux/` takes the place of this file.

use std::io;
use std::path::Path;
use std::process::{Child, Command};

use queens_runner::{Grant, Launcher};

use crate::sandbox::unavailable::Unavailable;

/// Has no values, so no process is ever started in the belief that it is confined.
pub enum Sandbox {}

impl Sandbox {
    pub fn open(_folder: &Path) -> Result<Self, Unavailable> {
        Err(Unavailable::because("it needs Linux on x86_64 or aarch64"))
    }

    pub fn work_folder(&self) -> &Path {
        match *self {}
    }
}

impl Launcher for Sandbox {
    fn spawn(&self, _: &mut Command, _: Grant<'_>) -> io::Result<Child> {
        match *self {}
    }
}
