//! The program on a real pseudo-terminal, with an emulator that keeps what a user would see.

use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::process::{Child, ExitStatus};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use pty_process::Size;
use pty_process::blocking::{Command, Pty};
use rustix::process::{Pid, Signal, kill_process};
use rustix::termios::{LocalModes, tcgetattr};

pub const LEFT: &str = "\x1b[D";
pub const RIGHT: &str = "\x1b[C";
pub const CTRL_C: &str = "\x03";

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(30);

/// The program as on a colour terminal in a UTF-8 locale. Add to it, then [`Terminal::run`] it.
pub fn command(args: &[&str]) -> Command {
    let command = Command::new(super::PROGRAM).args(args);
    command.env("TERM", "xterm-256color").env("LC_ALL", "en_US.UTF-8").env_remove("NO_COLOR")
}

fn extent(cells: u16) -> NonZeroU16 {
    NonZeroU16::new(cells).unwrap()
}

pub struct Terminal {
    pty: Arc<Pty>,
    child: Child,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
}

impl Terminal {
    /// Runs the program with these arguments in a window of 80 by 24.
    pub fn open(args: &[&str]) -> Terminal {
        Terminal::run(command(args), 80, 24)
    }

    pub fn run(command: Command, width: u16, height: u16) -> Terminal {
        let (pty, pts) = pty_process::blocking::open().unwrap();
        pty.resize(Size::new(height, width)).unwrap();
        let child = command.spawn(pts).unwrap();
        let pty = Arc::new(pty);
        let (sender, output) = mpsc::channel();
        let reader = Arc::clone(&pty);
        thread::spawn(move || {
            let mut buffer = [0; 1 << 16];
            while let Ok(length @ 1..) = (&*reader).read(&mut buffer) {
                let _ = sender.send(buffer[..length].to_vec());
            }
        });
        Terminal {
            pty,
            child,
            output,
            emulator: vt100::Parser::new(extent(height), extent(width), 0),
        }
    }

    pub fn press(&mut self, keys: &str) -> &mut Terminal {
        (&*self.pty).write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn resize(&mut self, width: u16, height: u16) -> &mut Terminal {
        self.emulator.screen_mut().set_size(extent(height), extent(width));
        self.pty.resize(Size::new(height, width)).unwrap();
        self
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Terminal {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
        self
    }

    /// Waits until the screen holds `text`, and gives the whole screen.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> String {
        let deadline = Instant::now() + PATIENCE;
        while !self.text().contains(text) {
            let more = self.read(deadline.saturating_duration_since(Instant::now()));
            assert!(more.is_ok(), "{text:?} never came. The screen:\n{}", self.text());
        }
        // One drawing can arrive in several pieces, close together.
        for _ in 0..8 {
            if self.read(Duration::from_millis(20)).is_err() {
                break;
            }
        }
        self.text()
    }

    /// Waits for the program to end.
    pub fn finish(&mut self) -> ExitStatus {
        let deadline = Instant::now() + PATIENCE;
        loop {
            match self.read(deadline.saturating_duration_since(Instant::now())) {
                Ok(()) => {}
                Err(RecvTimeoutError::Disconnected) => return self.child.wait().unwrap(),
                Err(_) => panic!("the program never ended. The screen:\n{}", self.text()),
            }
        }
    }

    /// The screen's text, without spaces at the ends of lines or empty lines at the bottom.
    pub fn text(&self) -> String {
        let rows: Vec<_> = self.screen().rows(0, u16::MAX).collect();
        rows.iter().map(|row| row.trim_end()).collect::<Vec<_>>().join("\n").trim_end().into()
    }

    /// The screen with its colours and modes.
    pub fn screen(&self) -> &vt100::Screen {
        self.emulator.screen()
    }

    /// Whether the terminal is as a shell needs it.
    pub fn is_restored(&self) -> bool {
        let cooked = LocalModes::ECHO | LocalModes::ICANON | LocalModes::ISIG;
        tcgetattr(&*self.pty).unwrap().local_modes.contains(cooked)
            && !self.screen().alternate_screen()
            && !self.screen().hide_cursor()
    }

    fn read(&mut self, patience: Duration) -> Result<(), RecvTimeoutError> {
        if patience.is_zero() {
            return Err(RecvTimeoutError::Timeout);
        }
        self.output.recv_timeout(patience).map(|bytes| self.emulator.process(&bytes))
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
