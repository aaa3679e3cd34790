//! Which files a confined process may touch, as Landlock rules.

use std::io;
use std::os::fd::OwnedFd;

use landlock::{
    ABI, Access, AccessFs, AccessNet, BitFlags, CompatLevel, Compatible, PathBeneath, PathFd,
    Ruleset, RulesetAttr, RulesetCreated, RulesetCreatedAttr, RulesetError, Scope, make_bitflags,
};
use queens_runner::{Grant, Role};

use crate::sandbox::unavailable::Unavailable;

/// The first that lets a file move between folders, as rustc's output does.
const OLDEST: ABI = ABI::V2;
/// The newest whose rights we use where the kernel has them.
const NEWEST: ABI = ABI::V6;

const READ: BitFlags<AccessFs> = make_bitflags!(AccessFs::{ReadFile | ReadDir | Execute});
const READ_WRITE: BitFlags<AccessFs> = make_bitflags!(AccessFs::{
    ReadFile | ReadDir | WriteFile | Truncate | MakeReg | MakeDir | RemoveFile | RemoveDir | Refer
});

const LIBRARIES: &[&str] =
    &["/lib", "/lib64", "/usr/lib", "/usr/lib64", "/etc/ld.so.cache", "/dev/urandom"];
/// Not all of /usr/bin: the grader may be installed there, and it holds the reference sources.
const C_TOOLCHAIN: &[&str] = &[
    "/usr/bin/cc",
    "/usr/bin/gcc",
    "/usr/bin/as",
    "/usr/bin/ld",
    "/usr/bin/ld.bfd",
    "/usr/bin/ld.lld",
    "/usr/libexec/gcc",
    "/usr/include",
    "/usr/local/include",
];

/// The system's own files, opened once.
pub struct SystemPaths {
    libraries: Vec<PathFd>,
    c_toolchain: Vec<PathFd>,
}

impl SystemPaths {
    pub fn open() -> Result<Self, Unavailable> {
        Ruleset::default()
            .set_compatibility(CompatLevel::HardRequirement)
            .handle_access(AccessFs::from_all(OLDEST))
            .and_then(Ruleset::create)
            .map_err(|_| {
                Unavailable::because("the kernel is older than Linux 5.19, or Landlock is off")
            })?;
        let those_present =
            |paths: &[&str]| paths.iter().filter_map(|path| PathFd::new(path).ok()).collect();
        Ok(Self { libraries: those_present(LIBRARIES), c_toolchain: those_present(C_TOOLCHAIN) })
    }

    pub fn ruleset(&self, grant: Grant<'_>) -> io::Result<OwnedFd> {
        let granted: Result<Vec<_>, _> = grant.read.iter().map(PathFd::new).collect();
        let granted = granted.map_err(io::Error::other)?;
        let scratch = PathFd::new(grant.scratch).map_err(io::Error::other)?;
        let null = PathFd::new("/dev/null").map_err(io::Error::other)?;
        let tools = if grant.role == Role::Compile { &self.c_toolchain[..] } else { &[] };

        let readable = self.libraries.iter().chain(tools).chain(&granted).map(|path| (path, READ));
        let ruleset = only(readable.chain([(&scratch, READ_WRITE), (&null, READ_WRITE)]));
        Option::from(ruleset.map_err(io::Error::other)?)
            .ok_or_else(|| io::Error::other("Landlock made no rules"))
    }
}

/// The landlock crate leaves out the rights that this kernel lacks, and those of folders where
/// the path is a file.
fn only<'a>(
    rules: impl Iterator<Item = (&'a PathFd, BitFlags<AccessFs>)>,
) -> Result<RulesetCreated, RulesetError> {
    Ruleset::default()
        .handle_access(AccessFs::from_all(NEWEST))?
        .handle_access(AccessNet::from_all(NEWEST))?
        .scope(Scope::from_all(NEWEST))?
        .create()?
        .add_rules(rules.map(|(path, rights)| Ok(PathBeneath::new(path, rights))))
}
