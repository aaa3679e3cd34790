//! The Rust toolchain.

use std::env::consts::EXE_SUFFIX;
use std::env::{self};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

/// Linking to the shared standard library halves the link, where it is simple to find at run time.
pub(crate) const LINKS_DYNAMICALLY: bool = cfg!(target_os = "linux");

#[derive(Clone, Debug)]
pub struct Toolchain {
    rustc: PathBuf,
    sysroot: PathBuf,
    library_folder: PathBuf,
    identity: String,
    pub(crate) link_flags: Vec<&'static str>,
}

impl Toolchain {
    /// The toolchain of the cargo that started this program, or else the one on the PATH.
    pub fn find() -> io::Result<Toolchain> {
        let name = format!("rustc{EXE_SUFFIX}");
        let beside_cargo =
            env::var_os("CARGO").map(|cargo| Path::new(&cargo).with_file_name(&name));
        let asked =
            beside_cargo.filter(|path| path.is_file()).unwrap_or_else(|| name.clone().into());
        let paths = ask(&asked, &["--print", "sysroot", "--print", "target-libdir"])?;
        let (sysroot, library_folder) = paths.split_once('\n').unwrap_or_default();
        let (sysroot, library_folder) =
            (PathBuf::from(sysroot.trim()), PathBuf::from(library_folder));

        // Each build of the standard library has a hash of its own in its file names.
        let mut names = Vec::new();
        for entry in fs::read_dir(&library_folder)? {
            names.push(entry?.file_name().to_string_lossy().into_owned());
        }
        names.retain(|name| name.starts_with("libstd-"));
        names.sort();
        // Past rustup's proxy, which is slow and cannot work in the sandbox.
        let rustc = Some(sysroot.join("bin").join(name)).filter(|path| path.is_file());
        Ok(Toolchain {
            rustc: rustc.unwrap_or(asked),
            sysroot,
            library_folder,
            identity: names.join(" "),
            link_flags: Vec::new(),
        })
    }

    /// The same, linking as cargo did when it built this program: for one that was built here.
    pub fn of_this_build() -> io::Result<Toolchain> {
        let link_flags = env!("QUEENS_LINK_FLAGS").split_terminator('\x1f').collect();
        Ok(Toolchain { link_flags, ..Toolchain::find()? })
    }

    /// Differs between any two toolchains.
    pub fn identity(&self) -> &str {
        &self.identity
    }

    /// What `rustc --version` says.
    pub fn version(&self) -> io::Result<String> {
        ask(&self.rustc, &["--version"])
    }

    pub fn rustc(&self) -> &Path {
        &self.rustc
    }

    pub(crate) fn clippy(&self) -> Option<PathBuf> {
        Some(self.rustc.with_file_name(format!("clippy-driver{EXE_SUFFIX}")))
            .filter(|path| path.is_file())
    }

    pub fn library_folder(&self) -> &Path {
        &self.library_folder
    }

    /// What the compiler itself has to read.
    pub(crate) fn own_files(&self) -> Vec<PathBuf> {
        vec![self.rustc.clone(), self.sysroot.join("lib"), self.library_folder.clone()]
    }
}

fn ask(rustc: &Path, arguments: &[&str]) -> io::Result<String> {
    let missing = |cause: &str| {
        io::Error::other(format!(
            "the Rust compiler, rustc, could not be run ({cause}). \
             Install Rust from https://rustup.rs, then open a new terminal"
        ))
    };
    let output = Command::new(rustc).args(arguments).output();
    let output = output.map_err(|error| missing(&error.to_string()))?;
    if !output.status.success() {
        return Err(missing(String::from_utf8_lossy(&output.stderr).trim()));
    }
    Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}
