//! A thread for each child. It holds the child's kill pipe, and answers its metered calls.

use std::io::{self, IoSlice, IoSliceMut, PipeWriter};
use std::mem::{self, MaybeUninit};
use std::os::fd::{AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::thread;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::retry_on_intr;
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};

use super::errno::checked;
use super::quota::Quota;
use super::syscalls;

const ONE_DESCRIPTOR: usize = rustix::cmsg_space!(ScmRights(1));

pub struct Supervisor {
    kill_pipe: PipeWriter,
    meter: Option<(Quota, UnixStream)>,
}

impl Supervisor {
    /// With a quota, also gives the socket for the child's [`send_listener`].
    pub fn new(
        kill_pipe: PipeWriter,
        quota: Option<Quota>,
    ) -> io::Result<(Self, Option<UnixStream>)> {
        let (ours, theirs) = quota.is_some().then(UnixStream::pair).transpose()?.unzip();
        Ok((Self { kill_pipe, meter: quota.zip(ours) }, theirs))
    }

    /// The thread ends when the child and all its descendants have.
    pub fn start(self) -> io::Result<()> {
        thread::Builder::new().name("supervisor".into()).spawn(|| self.watch()).map(drop)
    }

    /// Returning early drops the kill pipe, so a child never runs on unwatched.
    fn watch(self) -> io::Result<()> {
        // A pipe reports an error once it has no reader left.
        let all_gone = PollFd::new(&self.kill_pipe, PollFlags::empty());
        if let Some((mut quota, socket)) = self.meter {
            let listener = receive_listener(&socket)?;
            loop {
                let mut events = [PollFd::new(&listener, PollFlags::IN), all_gone.clone()];
                retry_on_intr(|| poll(&mut events, None))?;
                if !events[0].revents().contains(PollFlags::IN) {
                    break;
                }
                match answer(&listener, &mut quota) {
                    // A signal interrupted the caller, or us.
                    Err(e) if matches!(e.raw_os_error(), Some(libc::ENOENT | libc::EINTR)) => {}
                    answered => answered?,
                }
            }
        }
        let mut events = [all_gone];
        retry_on_intr(|| poll(&mut events, None))?;
        Ok(())
    }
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
