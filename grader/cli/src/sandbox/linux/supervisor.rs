//! A thread for each child. It holds the child's kill pipe, and holds a program to its quota.

use std::io::{self, IoSlice, IoSliceMut, PipeWriter};
use std::mem::{self, MaybeUninit};
use std::os::fd::{AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::thread;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};

use super::errno::checked;
use super::quota::Quota;
use super::syscalls;

const ONE_DESCRIPTOR: usize = rustix::cmsg_space!(ScmRights(1));

const BETWEEN_LOOKS: Timespec = Timespec { tv_sec: 0, tv_nsec: 5_000_000 };

/// Its thread ends when the child and all its descendants have. Ending early drops the kill pipe,
/// so a child never runs on unwatched.
pub struct Supervisor {
    kill_pipe: PipeWriter,
}

impl Supervisor {
    pub fn new(kill_pipe: PipeWriter) -> Self {
        Self { kill_pipe }
    }

    /// Answers a program's metered calls. Gives the socket for its [`send_listener`].
    pub fn meter(self, mut quota: Quota) -> io::Result<UnixStream> {
        let (ours, theirs) = UnixStream::pair()?;
        in_a_thread(move || {
            let listener = receive_listener(&ours)?;
            loop {
                let mut events = [PollFd::new(&listener, PollFlags::IN), self.all_gone()];
                retry_on_intr(|| poll(&mut events, None))?;
                if !events[0].revents().contains(PollFlags::IN) {
                    return self.wait(None);
                }
                match answer(&listener, &mut quota) {
                    // A signal interrupted the caller, or us.
                    Err(e) if matches!(e.raw_os_error(), Some(libc::ENOENT | libc::EINTR)) => {}
                    answered => answered?,
                }
            }
        })?;
        Ok(theirs)
    }

    /// Waits for a child that has no meter. If it is a `program`, with its id and quota, it is looked at often.
    pub fn watch(self, program: Option<(u32, Quota)>) -> io::Result<()> {
        in_a_thread(move || self.wait(program))
    }

    fn wait(&self, program: Option<(u32, Quota)>) -> io::Result<()> {
        let (mut events, patience) = ([self.all_gone()], program.as_ref().map(|_| &BETWEEN_LOOKS));
        while retry_on_intr(|| poll(&mut events, patience))? == 0 {
            program.iter().for_each(|(id, quota)| quota.look_at(*id));
        }
        Ok(())
    }

    /// A pipe reports an error once it has no reader left.
    fn all_gone(&self) -> PollFd<'_> {
        PollFd::new(&self.kill_pipe, PollFlags::empty())
    }
}

fn in_a_thread(work: impl FnOnce() -> io::Result<()> + Send + 'static) -> io::Result<()> {
    thread::Builder::new().name("supervisor".into()).spawn(work).map(drop)
}

/// The answer never depends on the caller's memory, which its other threads could change.
fn answer(listener: &OwnedFd, quota: &mut Quota) -> io::Result<()> {
    // SAFETY: the structure holds only integers.
    let mut call: libc::seccomp_notif = unsafe { mem::zeroed() };
    // SAFETY: this request fills in that structure.
    checked(unsafe {
        libc::ioctl(listener.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_RECV, &mut call)
    })?;
    let (error, flags) = match quota.charge(call.pid, syscalls::cost(call.data.nr.into())) {
        Ok(()) => (0, libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32),
        Err(errno) => (-errno.raw_os_error(), 0),
    };
    let mut reply = libc::seccomp_notif_resp { id: call.id, val: 0, error, flags };
    // SAFETY: this request reads that structure.
    checked(unsafe {
        libc::ioctl(listener.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_SEND, &mut reply)
    })
    .map(drop)
}

/// Called in the child.
pub fn send_listener(socket: &UnixStream, listener: BorrowedFd<'_>) -> io::Result<()> {
    let descriptors = [listener];
    let mut space = [MaybeUninit::uninit(); ONE_DESCRIPTOR];
    let mut control = SendAncillaryBuffer::new(&mut space);
    control.push(SendAncillaryMessage::ScmRights(&descriptors));
    sendmsg(socket, &[IoSlice::new(&[0])], &mut control, SendFlags::NOSIGNAL)?;
    Ok(())
}

fn receive_listener(socket: &UnixStream) -> io::Result<OwnedFd> {
    let mut space = [MaybeUninit::uninit(); ONE_DESCRIPTOR];
    let mut control = RecvAncillaryBuffer::new(&mut space);
    retry_on_intr(|| {
        recvmsg(socket, &mut [IoSliceMut::new(&mut [0])], &mut control, RecvFlags::CMSG_CLOEXEC)
    })?;
    let listener = control.drain().find_map(|message| match message {
        RecvAncillaryMessage::ScmRights(mut descriptors) => descriptors.next(),
        _ => None,
    });
    listener.ok_or(io::ErrorKind::UnexpectedEof.into())
}
