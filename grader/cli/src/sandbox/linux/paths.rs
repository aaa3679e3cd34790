//! Which files a confined process may touch, and those as Landlock rules.

use std::io;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::process::Command;

use landlock::{
    ABI, Access, AccessFs, BitFlags, CompatLevel, Compatible, PathBeneath, PathFd, Ruleset,
    RulesetAttr, RulesetCreated, RulesetCreatedAttr, RulesetError, make_bitflags,
};
use queens_runner::{Grant, Role};

use super::cc;

/// The first, of Linux 5.13, so that every host is asked for the same. Seccomp guards what later
/// ones add: truncating, the network, devices and signals.
const VERSION: ABI = ABI::V1;

/// Built from `rename.c`.
const PRELOAD: &str = "rename.so";

const READ: BitFlags<AccessFs> = make_bitflags!(AccessFs::{ReadFile | ReadDir | Execute});
const READ_WRITE: BitFlags<AccessFs> = make_bitflags!(AccessFs::{
    ReadFile | ReadDir | WriteFile | MakeReg | MakeDir | RemoveFile | RemoveDir
});

const LIBRARIES: &[&str] =
    &["/lib", "/lib64", "/usr/lib", "/usr/lib64", "/etc/ld.so.cache", "/dev/urandom"];
/// Not all of /usr/bin: the grader may be installed there, and it holds the reference sources.
pub const FOR_COMPILERS: &[&str] = &[
    cc::PATH,
    "/usr/bin/gcc",
    "/usr/bin/as",
    "/usr/bin/ld",
    "/usr/bin/ld.bfd",
    "/usr/bin/ld.lld",
    "/usr/lib/gcc",
    "/usr/libexec/gcc",
    "/usr/include",
    "/usr/local/include",
    // Where rustc's allocator cannot read these two settings, a build takes a tenth longer.
    "/proc/sys/vm/overcommit_memory",
    "/sys/kernel/mm/transparent_hugepage/enabled",
];

/// The system's own files, opened once.
pub struct SystemPaths {
    libraries: Vec<PathFd>,
    for_compilers: Vec<PathFd>,
    /// Holds [`PRELOAD`].
    folder: PathBuf,
}

impl SystemPaths {
    pub fn open(folder: &Path) -> io::Result<Self> {
        Ruleset::default()
            .set_compatibility(CompatLevel::HardRequirement)
            .handle_access(AccessFs::from_all(VERSION))
            .and_then(Ruleset::create)
            .map_err(|_| io::Error::other("the kernel has no Landlock, or has it switched off"))?;
        let flags = ["-shared", "-fPIC"];
        let preload = cc::build(folder, PRELOAD, include_str!("rename.c"), &flags)?;
        let those_present = |paths: &[&str]| -> Vec<PathFd> {
            paths.iter().filter_map(|path| PathFd::new(path).ok()).collect()
        };
        let mut for_compilers = those_present(FOR_COMPILERS);
        for_compilers.push(PathFd::new(&preload).map_err(io::Error::other)?);
        Ok(Self { libraries: those_present(LIBRARIES), for_compilers, folder: folder.into() })
    }

    /// The rules for the command.
    pub fn admit(&self, command: &mut Command, grant: Grant<'_>) -> io::Result<OwnedFd> {
        if grant.role == Role::Compile {
            // By name, since a space would end a path in `LD_PRELOAD`.
            command.env("LD_PRELOAD", PRELOAD).env("LD_LIBRARY_PATH", &self.folder);
        }
        let granted: Result<Vec<_>, _> = grant.read.iter().map(PathFd::new).collect();
        let granted = granted.map_err(io::Error::other)?;
        let scratch = PathFd::new(grant.scratch).map_err(io::Error::other)?;
        let null = PathFd::new("/dev/null").map_err(io::Error::other)?;
        let tools = if grant.role == Role::Compile { &self.for_compilers[..] } else { &[] };

        let readable = self.libraries.iter().chain(tools).chain(&granted).map(|path| (path, READ));
        let ruleset = only(readable.chain([(&scratch, READ_WRITE), (&null, READ_WRITE)]));
        Option::from(ruleset.map_err(io::Error::other)?)
            .ok_or_else(|| io::Error::other("Landlock made no rules"))
    }
}

/// The landlock crate leaves out the rights of folders where the path is a file.
fn only<'a>(
    rules: impl Iterator<Item = (&'a PathFd, BitFlags<AccessFs>)>,
) -> Result<RulesetCreated, RulesetError> {
    Ruleset::default()
        .handle_access(AccessFs::from_all(VERSION))?
        .create()?
        .add_rules(rules.map(|(path, rights)| Ok(PathBeneath::new(path, rights))))
}
