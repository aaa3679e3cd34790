//! The system's C compiler, which rustc needs for linking in any case.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

/// Where a confined rustc finds it.
pub const PATH: &str = "/usr/bin/cc";

/// Builds a small program of our own in `folder`.
pub fn build(folder: &Path, name: &str, source: &str, flags: &[&str]) -> io::Result<PathBuf> {
    let (built, file) = (folder.join(name), folder.join(format!("{name}.c")));
    fs::write(&file, source)?;
    call(Command::new(PATH).args(flags).arg(file).arg("-o").arg(&built)).map(|_| built)
}

/// The folder of the C library, as the linker sees it.
pub fn library_folder() -> io::Result<PathBuf> {
    let library = PathBuf::from(call(Command::new(PATH).arg("-print-file-name=libc.so"))?.trim());
    library.with_file_name("").canonicalize()
}

fn call(command: &mut Command) -> io::Result<String> {
    let broken = |cause: &str| {
        io::Error::other(format!(
            "{PATH} cannot build a program ({cause}). Install gcc and the C library's headers"
        ))
    };
    let output = command
        .env("PATH", "/usr/bin:/bin")
        .output()
        .map_err(|error| broken(&error.to_string()))?;
    match output.status.success() {
        true => Ok(String::from_utf8_lossy(&output.stdout).into()),
        false => Err(broken(String::from_utf8_lossy(&output.stderr).trim())),
    }
}
