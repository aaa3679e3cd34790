//! Compiles lists of system calls to seccomp programs, and installs them.

use std::collections::BTreeMap;
use std::io;
use std::os::fd::{FromRawFd, OwnedFd, RawFd};

use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule, sock_filter,
};

use super::errno::checked;

/// Stands for the id of the filtered process, which is known only after the fork.
pub const OWN_PID: i32 = 0x7e57_ab1e;

/// Changes no outcome. The kernel tries a new filter on every system call, to cache those that need
/// no argument. That costs a short process more than it saves, and ends at this instruction.
const READ_AN_ARGUMENT: sock_filter = sock_filter {
    code: (libc::BPF_LD | libc::BPF_W | libc::BPF_ABS) as u16,
    jt: 0,
    jf: 0,
    k: std::mem::offset_of!(libc::seccomp_data, args) as u32,
};

/// A test of the argument with the given index, as a C `int`.
#[derive(Clone, Copy)]
pub enum Arg {
    Is(u8, i32),
    IsNot(u8, i32),
    Has(u8, i32),
    Lacks(u8, i32),
}

/// A system call, matched when all the tests hold. One call may be listed with several sets of
/// tests, or once with none.
pub type Syscall = (i64, Vec<Arg>);

#[derive(Clone)]
pub struct Filter(BpfProgram);

impl Filter {
    /// Any other call fails as unknown, which makes libraries fall back to an older one.
    pub fn allowing(calls: Vec<Syscall>) -> io::Result<Self> {
        let unknown = SeccompAction::Errno(libc::ENOSYS as u32);
        Self::compile(calls, SeccompAction::Allow, unknown).map_err(io::Error::other)
    }

    /// Holds these calls until a listener answers.
    pub fn referring(calls: Vec<Syscall>) -> io::Result<Self> {
        // seccompiler has no action for this, so another takes its place while it compiles.
        let stand_in = SeccompAction::Trace(0);
        let mut filter = Self::compile(calls, stand_in.clone(), SeccompAction::Allow)
            .map_err(io::Error::other)?;
        filter.replace(stand_in.into(), libc::SECCOMP_RET_USER_NOTIF);
        Ok(filter)
    }

    fn compile(
        calls: Vec<Syscall>,
        listed: SeccompAction,
        otherwise: SeccompAction,
    ) -> Result<Self, BackendError> {
        let mut rules = BTreeMap::<i64, Vec<SeccompRule>>::new();
        for (number, tests) in calls {
            let alternatives = rules.entry(number).or_default();
            if !tests.is_empty() {
                let conditions = tests.into_iter().map(condition).collect::<Result<_, _>>()?;
                alternatives.push(SeccompRule::new(conditions)?);
            }
        }
        let arch = std::env::consts::ARCH.try_into()?;
        let mut program: BpfProgram =
            SeccompFilter::new(rules, otherwise, listed, arch)?.try_into()?;
        program.insert(0, READ_AN_ARGUMENT);
        Ok(Self(program))
    }

    fn replace(&mut self, constant: u32, with: u32) {
        for instruction in self.0.iter_mut().filter(|instruction| instruction.k == constant) {
            instruction.k = with;
        }
    }

    pub fn install_for_this_process(&mut self) -> io::Result<()> {
        self.replace(OWN_PID as u32, std::process::id());
        self.install(0).map(drop)
    }

    pub fn install_with_listener(&self) -> io::Result<OwnedFd> {
        let listener = self.install(libc::SECCOMP_FILTER_FLAG_NEW_LISTENER)?;
        // SAFETY: with that flag, the call returns a new descriptor.
        Ok(unsafe { OwnedFd::from_raw_fd(listener as RawFd) })
    }

    fn install(&self, flags: u64) -> io::Result<i64> {
        let program = libc::sock_fprog {
            len: self.0.len() as u16,
            filter: self.0.as_ptr().cast_mut().cast(),
        };
        // SAFETY: seccompiler's instructions have the kernel's layout, and are only read.
        checked(unsafe {
            libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, flags, &program)
        })
    }
}

fn condition(test: Arg) -> Result<SeccompCondition, BackendError> {
    let unsigned = |value: i32| u64::from(value.cast_unsigned());
    let (index, comparison, value) = match test {
        Arg::Is(index, value) => (index, SeccompCmpOp::Eq, value),
        Arg::IsNot(index, value) => (index, SeccompCmpOp::Ne, value),
        Arg::Has(index, bits) => (index, SeccompCmpOp::MaskedEq(unsigned(bits)), bits),
        Arg::Lacks(index, bits) => (index, SeccompCmpOp::MaskedEq(unsigned(bits)), 0),
    };
    SeccompCondition::new(index, SeccompCmpArgLen::Dword, comparison, unsigned(value))
}
