//! A folder of things to reach for, and a program that reaches for them.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;

use queens_grader::sandbox::Sandbox;
use queens_runner::{Grant, Launcher, Role, Unconfined};
use queens_xtask::skip::{note, skip};
use rustix::process::{Gid, Uid, geteuid};
use rustix::thread::{set_thread_res_gid, set_thread_res_uid};
use tempfile::TempDir;

use super::hosts::{NO_LANDLOCK, NO_LISTENER, lacking};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Landlock,
    /// As an ordinary user, when the tests run as root.
    LandlockAsNobody,
    LandlockWithoutMeter,
    Jail,
    JailWithoutMeter,
}

pub const METERED: &[Mode] = &[Mode::Landlock, Mode::LandlockAsNobody, Mode::Jail];
pub const UNMETERED: &[Mode] = &[Mode::LandlockWithoutMeter, Mode::JailWithoutMeter];
pub const EVERY_MODE: &[Mode] = &[METERED[0], METERED[1], METERED[2], UNMETERED[0], UNMETERED[1]];
pub const BOTH_ROLES: &[Role] = &[Role::Compile, Role::Run];

static PROBE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let folder = TempDir::new().unwrap();
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/selftest/sandbox/probe.c");
    let mut cc = Command::new("cc");
    assert!(cc.args([source, "-pthread"]).current_dir(&folder).status().unwrap().success());
    fs::read(folder.path().join("a.out")).unwrap()
});

pub struct Bench {
    pub mode: Mode,
    pub sandbox: Sandbox,
    /// Holds `granted/`, `private/` and the scratch folders.
    pub work: PathBuf,
}

/// Runs the test in each of these modes that this machine allows.
pub fn in_modes(modes: &[Mode], test: impl Fn(&Bench) + Sync) {
    LazyLock::force(&PROBE);
    for &mode in modes {
        if mode != Mode::Landlock && !geteuid().is_root() {
            skip(&format!("{mode:?} needs root"));
            continue;
        }
        let lacks: &[_] = match mode {
            Mode::Landlock | Mode::LandlockAsNobody => &[],
            Mode::LandlockWithoutMeter => &[NO_LISTENER],
            Mode::Jail => &[NO_LANDLOCK],
            Mode::JailWithoutMeter => &[NO_LANDLOCK, NO_LISTENER],
        };
        println!("in mode {mode:?}");
        lacking(lacks, || on_this_thread(mode, &test));
    }
}

/// On Linux a thread can have a user of its own, which spares the other tests.
fn on_this_thread(mode: Mode, test: impl Fn(&Bench)) {
    if matches!(mode, Mode::LandlockAsNobody | Mode::LandlockWithoutMeter) {
        let (user, group) = (Uid::from_raw(65534), Gid::from_raw(65534));
        set_thread_res_gid(group, group, group).unwrap();
        set_thread_res_uid(user, user, user).unwrap();
    }
    let folder = TempDir::new_in("/tmp").unwrap();
    match Sandbox::open(folder.path()) {
        Ok(sandbox) => test(&Bench::new(mode, sandbox)),
        Err(unavailable) => skip(&format!("{mode:?}: {}", unavailable.reason)),
    }
}

impl Bench {
    fn new(mode: Mode, sandbox: Sandbox) -> Self {
        let work = &sandbox.work_folder().to_owned();
        let bench = Self { mode, sandbox, work: work.clone() };
        // Written by another process: a child that some other test forked while we had the file
        // open for writing would make it too busy to run.
        let image = bench.file("private/probe");
        fs::write(&image, &*PROBE).unwrap();
        fs::set_permissions(&image, Permissions::from_mode(0o700)).unwrap();
        fs::create_dir(work.join("granted")).unwrap();
        let copied = Command::new("cp").arg(image).arg(work.join("granted")).status();
        assert!(copied.unwrap().success());
        bench
    }

    /// Writes a small file in the work folder, anew. As for all that we write there, only we may read it.
    pub fn file(&self, name: &str) -> String {
        let path = self.work.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, "sample").unwrap();
        fs::set_permissions(&path, Permissions::from_mode(0o600)).unwrap();
        path.to_str().unwrap().into()
    }

    pub fn scratch(&self) -> PathBuf {
        TempDir::new_in(&self.work).unwrap().keep()
    }

    pub fn probe(&self, act: &str, argument: &str) -> Command {
        let mut command = Command::new(self.work.join("granted/probe"));
        command.args([act, argument]).stdin(Stdio::null()).stdout(Stdio::piped());
        command
    }

    pub fn start(&self, launcher: &dyn Launcher, role: Role, command: &mut Command) -> Child {
        let (read, scratch) = (&[self.work.join("granted")], &self.scratch());
        launcher.spawn(command.current_dir(scratch), Grant { role, read, scratch }).unwrap()
    }

    pub fn succeeds(&self, launcher: &dyn Launcher, role: Role, command: &mut Command) -> bool {
        let status = self.start(launcher, role, command).wait().unwrap();
        assert!(matches!(status.code(), Some(0 | 1)), "{command:?} ended with {status}");
        status.success()
    }

    pub fn works_unconfined(&self, act: &str, argument: &str) -> bool {
        self.succeeds(&Unconfined, Role::Run, &mut self.probe(act, argument))
    }

    pub fn allows(&self, role: Role, act: &str, argument: &str) {
        let worked = self.succeeds(&self.sandbox, role, &mut self.probe(act, argument));
        assert!(worked, "{role:?} may not {act} {argument}");
    }

    /// The act fails in the sandbox, and then works outside it.
    pub fn refuses(&self, roles: &[Role], act: &str, argument: &str) {
        self.refuses_confined(roles, act, argument);
        assert!(self.works_unconfined(act, argument), "{act} {argument} fails even unconfined");
    }

    /// For an act that a container, a file system or a kernel setting may forbid to everyone.
    pub fn refuses_where_possible(&self, roles: &[Role], act: &str, argument: &str) {
        self.refuses_confined(roles, act, argument);
        if !self.works_unconfined(act, argument) {
            note(&format!("not shown in mode {:?}: {act} fails here even unconfined", self.mode));
        }
    }

    fn refuses_confined(&self, roles: &[Role], act: &str, argument: &str) {
        for &role in roles {
            let worked = self.succeeds(&self.sandbox, role, &mut self.probe(act, argument));
            assert!(!worked, "{role:?} may {act} {argument}");
        }
    }
}
