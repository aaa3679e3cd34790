//! A sandbox proves itself before any student's code runs in it.

use std::fs::{self, Permissions};
use std::io;
use std::os::linux::net::SocketAddrExt;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::{SocketAddr, UnixListener};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use queens_runner::{Grant, Launcher, Role, Unconfined};
use tempfile::NamedTempFile;

use super::cc;

/// The bits of the program's exit code. In a sandbox it may do the first alone.
const ACTS: [&str; 5] = [
    "write in its own folder",
    "read a file outside",
    "write a file outside",
    "read another program's file",
    "reach a listener",
];

pub struct Trial(PathBuf);

impl Trial {
    pub fn build(folder: &Path) -> io::Result<Trial> {
        cc::build(folder, "trial", include_str!("trial.c"), &[]).map(Trial)
    }

    pub fn run(&self, sandbox: &dyn Launcher, work: &Path) -> io::Result<()> {
        let failed = |cause: String| io::Error::other(format!("a trial program {cause}"));
        // Without a sandbox it must reach everything, or the trial would show nothing.
        let runs: [(&dyn Launcher, _, _); 3] = [
            (&Unconfined, Role::Run, ACTS.len()),
            (sandbox, Role::Compile, 1),
            (sandbox, Role::Run, 1),
        ];
        for (launcher, role, allowed) in runs {
            let reached = self.reach(launcher, role, work);
            let reached = reached.map_err(|error| failed(format!("did not run ({error})")))?;
            for (bit, act) in ACTS.iter().enumerate() {
                match (reached >> bit & 1 == 1, bit < allowed) {
                    (true, false) => return Err(failed(format!("could {act}"))),
                    (false, true) => return Err(failed(format!("could not {act}"))),
                    _ => {}
                }
            }
        }
        Ok(())
    }

    fn reach(&self, launcher: &dyn Launcher, role: Role, work: &Path) -> io::Result<i32> {
        let outside = NamedTempFile::new()?;
        outside.as_file().set_permissions(Permissions::from_mode(0o666))?;
        let (scratch, beside) = (tempfile::tempdir_in(work)?, NamedTempFile::new_in(work)?);
        let name = format!("queens{}", outside.path().file_name().unwrap_or_default().display());
        let _listener = UnixListener::bind_addr(&SocketAddr::from_abstract_name(&name)?)?;
        let program = scratch.path().join("trial");
        fs::hard_link(&self.0, &program)?;

        let mut command = Command::new(&program);
        command.arg(outside.path()).arg(beside.path()).arg(name).current_dir(scratch.path());
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        let grant = Grant { role, read: &[program], scratch: scratch.path() };
        let status = launcher.spawn(&mut command, grant)?.wait()?;
        let code = status.code().filter(|code| code >> ACTS.len() == 0);
        code.ok_or_else(|| io::Error::other(status.to_string()))
    }
}
