//! For root without Landlock: a root folder that holds only the toolchain and the work folder.
//!
//! The toolchain's files are hard links where the disk allows, and else copies. All keep their paths.

use std::collections::BTreeSet;
use std::ffi::CString;
use std::fs::{self, Permissions};
use std::io;
use std::os::unix::ffi::OsStringExt;
use std::os::unix::fs::{PermissionsExt, chown, symlink};
use std::path::{Component, Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, PoisonError};

use queens_runner::{Grant, Role};
use rustix::process::{chdir, chroot};

use super::cc;
use super::paths::FOR_COMPILERS;
use super::user::{Identity, PROGRAMS, Users};

/// How the names begin of what a linker takes from the C library's folder.
#[rustfmt::skip]
const LINKED: &[&str] = &[
    "crt", "Scrt1", "ld-", "libc.", "libc-", "libc_", "libm.", "libm-", "libmvec", "libdl", "librt.",
    "librt-", "libutil.", "libutil-", "libpthread", "libgcc_s",
];
/// The jail has no `/proc`, and a backtrace needs to find its program. This link in its working
/// folder is what `/proc/self/exe` names. A compiler must not see it: its loader wants a full path.
const OWN_PROGRAM: &str = ".program";

pub struct Jail {
    root: PathBuf,
    work: PathBuf,
    users: Users,
    /// The paths that are already inside.
    brought: Mutex<BTreeSet<PathBuf>>,
}

/// What a child needs in order to go in.
pub struct Cell {
    root: CString,
    scratch: CString,
    identity: Identity,
}

impl Jail {
    /// Makes `root`, and `work` as a link to the folder of the same path inside it.
    pub fn build(root: &Path, work: &Path) -> io::Result<Jail> {
        let inside = |path: &Path| root.join(path.strip_prefix("/").unwrap_or(path));
        for folder in [work, "/dev".as_ref(), "/proc/self".as_ref()] {
            make_open_folder(root, &inside(folder))?;
        }
        symlink(inside(work), work)?;
        symlink(OWN_PROGRAM, root.join("proc/self/exe"))?;
        chown(root.join("proc/self"), None, Some(PROGRAMS))?;
        fs::set_permissions(root.join("proc/self"), Permissions::from_mode(0o710))?;
        // No device, since a container may forbid making one. Nothing needs to write to it.
        fs::write(root.join("dev/null"), "")?;
        fs::set_permissions(root.join("dev/null"), Permissions::from_mode(0o444))?;

        let (users, brought) = (Users::within(work)?, Mutex::default());
        let jail = Jail { root: root.into(), work: work.into(), users, brought };
        let mut system = Vec::from_iter(FOR_COMPILERS.iter().map(PathBuf::from));
        system.push("/etc/ld.so.cache".into());
        for entry in fs::read_dir(cc::library_folder()?)? {
            let entry = entry?;
            let name = entry.file_name();
            let is_linked =
                LINKED.iter().any(|it| name.as_encoded_bytes().starts_with(it.as_bytes()));
            system.extend(is_linked.then(|| entry.path()));
        }
        jail.bring(system).map(|()| jail)
    }

    pub fn admit(&self, command: &mut Command, grant: Grant<'_>) -> io::Result<Cell> {
        let outside = grant.read.iter().filter(|path| !path.starts_with(&self.work));
        self.bring(outside.clone().cloned().collect())?;
        match grant.role {
            // Without `/proc`, the loader cannot look beside a program for its libraries.
            Role::Compile => {
                let folders = std::env::join_paths(outside).map_err(io::Error::other)?;
                command.env("LD_LIBRARY_PATH", folders);
            }
            Role::Run => _ = symlink(command.get_program(), grant.scratch.join(OWN_PROGRAM)),
        }
        let name = |path: &Path| CString::new(path.as_os_str().to_owned().into_vec());
        let identity = self.users.admit(grant)?;
        Ok(Cell { root: name(&self.root)?, scratch: name(grant.scratch)?, identity })
    }

    /// Brings in these files and folders, and the shared libraries of the programs among them.
    fn bring(&self, paths: Vec<PathBuf>) -> io::Result<()> {
        let mut brought = self.brought.lock().unwrap_or_else(PoisonError::into_inner);
        let mut programs = Vec::new();
        for path in paths {
            self.bring_one(&path, &mut brought, &mut programs)?;
        }
        if programs.is_empty() {
            return Ok(());
        }
        // It fails for a script, and still lists the others.
        let listing = Command::new("ldd").args(programs).output()?.stdout;
        let listing = String::from_utf8_lossy(&listing);
        for line in listing.lines().flat_map(|line| line.rsplit_once(" (0x")) {
            let path = line.0.find('/').map(|start| &line.0[start..]);
            let path = path.and_then(|path| path.rsplit(" => ").next());
            path.map_or(Ok(()), |path| {
                self.bring_one(path.as_ref(), &mut brought, &mut Vec::new())
            })?;
        }
        Ok(())
    }

    /// Each link on the way is made again, so that the path leads to the same file inside.
    fn bring_one(
        &self,
        path: &Path,
        brought: &mut BTreeSet<PathBuf>,
        programs: &mut Vec<PathBuf>,
    ) -> io::Result<()> {
        if !brought.insert(path.into()) || !path.exists() {
            return Ok(());
        }
        let (mut real, mut inside) = (PathBuf::from("/"), self.root.clone());
        let mut parts = path.components();
        while let Some(part) = parts.next() {
            match part {
                Component::Normal(name) => (real, inside) = (real.join(name), inside.join(name)),
                Component::ParentDir => _ = real.pop() && inside.pop(),
                _ => {}
            }
            let is_new = inside.symlink_metadata().is_err();
            if let Ok(target) = fs::read_link(&real) {
                if is_new {
                    symlink(&target, &inside)?;
                }
                let rest = real
                    .with_file_name("")
                    .join(target)
                    .components()
                    .chain(parts)
                    .collect::<PathBuf>();
                return self.bring_one(&rest, brought, programs);
            } else if is_new && real.is_dir() {
                make_open_folder(&self.root, &inside)?;
            } else if is_new {
                let mode = bring_file(&real, &inside)?;
                programs.extend((mode & 0o100 != 0).then(|| real.clone()));
            }
        }
        let mut entries = fs::read_dir(&real).into_iter().flatten();
        entries.try_for_each(|entry| self.bring_one(&entry?.path(), brought, programs))
    }
}

/// Gives the file's mode.
fn bring_file(file: &Path, inside: &Path) -> io::Result<u32> {
    // That one only starts this one, and finds it through `/proc`.
    let linker = file.with_file_name("../rust-lld");
    let file = if file.ends_with("gcc-ld/ld.lld") && linker.exists() { &linker } else { file };
    let mode = file.metadata()?.permissions().mode();
    let for_all = (mode & 0o500) / 0o100 * 0o111;
    // A link shares the file's mode, so only one that all may read and none may change will do.
    if mode & 0o077 != for_all & 0o077 || fs::hard_link(file, inside).is_err() {
        fs::copy(file, inside)?;
        fs::set_permissions(inside, Permissions::from_mode(for_all))?;
    }
    Ok(mode)
}

fn make_open_folder(root: &Path, folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let mut folders = folder.ancestors().take_while(|folder| folder.starts_with(root));
    folders.try_for_each(|folder| fs::set_permissions(folder, Permissions::from_mode(0o755)))
}

impl Cell {
    /// Called in the child.
    pub fn enter(&self) -> io::Result<()> {
        chroot(&*self.root)?;
        chdir(&*self.scratch)?;
        self.identity.assume()
    }
}
