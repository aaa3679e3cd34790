//! The whole terminal, borrowed: raw mode and the alternate screen.

use std::io::{self, Write};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

pub use crossterm::event::KeyCode as Key;
use crossterm::event::{self, Event, KeyEventKind, KeyModifiers};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, execute, queue};

use super::abilities::Abilities;
use super::text::Line;

static BORROWED: AtomicBool = AtomicBool::new(false);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub width: usize,
    pub height: usize,
}

impl Size {
    /// 80 by 24 where there is no terminal.
    pub fn current() -> Size {
        let known = terminal::size().ok().filter(|&(width, height)| width > 0 && height > 0);
        let (width, height) = known.unwrap_or((80, 24));
        Size { width: width.into(), height: height.into() }
    }
}

/// Something that the user did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// A key. Letters are in lower case.
    Key(Key),
    /// Ctrl-C or Ctrl-D, which raw mode delivers as keys: the program should end.
    Interrupt,
    Resize,
}

/// While this lives, the program owns the terminal. It is restored when this is dropped, on a
/// panic, and on a signal that ends the program.
pub struct Screen {
    abilities: Abilities,
    size: Size,
    shown: Vec<String>,
}

impl Screen {
    pub fn open() -> io::Result<Screen> {
        restore_on_panic();
        #[cfg(unix)]
        restore_on_signal()?;
        let screen =
            Screen { abilities: Abilities::detect(), size: Size::current(), shown: Vec::new() };
        BORROWED.store(true, Ordering::SeqCst);
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), terminal::EnterAlternateScreen, terminal::DisableLineWrap)?;
        execute!(io::stdout(), cursor::Hide, Clear(ClearType::All))?;
        Ok(screen)
    }

    pub fn abilities(&self) -> Abilities {
        self.abilities
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// Shows as much of `lines` as fits. Only the rows that changed are sent, in one write, and
    /// each is overwritten rather than cleared first, so nothing flickers.
    pub fn draw(&mut self, lines: &[Line]) -> io::Result<()> {
        let Size { width, height } = self.size;
        let mut out = Vec::new();
        for row in 0..height {
            let line = lines.get(row).cloned().unwrap_or_default().clipped(width);
            let text = line.render(self.abilities);
            if self.shown.get(row) == Some(&text) {
                continue;
            }
            queue!(out, cursor::MoveTo(0, row as u16))?;
            out.extend(text.as_bytes());
            // At the right edge the cursor stays on the last character, which this would erase.
            if line.width() < width {
                queue!(out, Clear(ClearType::UntilNewLine))?;
            }
            self.shown.resize(self.shown.len().max(row + 1), String::new());
            self.shown[row] = text;
        }
        let mut stdout = io::stdout().lock();
        if BORROWED.load(Ordering::SeqCst) {
            stdout.write_all(&out)?;
        }
        stdout.flush()
    }

    /// The next input, if one comes within `patience`. Draw again after a [`Input::Resize`].
    pub fn input(&mut self, patience: Duration) -> io::Result<Option<Input>> {
        // Given no time at all, the reader would not look.
        if !event::poll(patience.max(Duration::from_micros(20)))? {
            return Ok(None);
        }
        Ok(match event::read()? {
            Event::Key(key) if key.kind == KeyEventKind::Release => None,
            Event::Key(key) if key.modifiers == KeyModifiers::CONTROL => {
                matches!(key.code, Key::Char('c' | 'd')).then_some(Input::Interrupt)
            }
            Event::Key(key) => Some(Input::Key(match key.code {
                Key::Char(letter) => Key::Char(letter.to_ascii_lowercase()),
                other => other,
            })),
            Event::Resize(..) => {
                self.size = Size::current();
                self.shown.clear();
                Some(Input::Resize)
            }
            _ => None,
        })
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    let mut stdout = io::stdout().lock();
    if BORROWED.swap(false, Ordering::SeqCst) {
        // After a hang-up there is no terminal left to complain to.
        let _ = execute!(
            stdout,
            terminal::EnableLineWrap,
            cursor::Show,
            terminal::LeaveAlternateScreen
        );
        let _ = terminal::disable_raw_mode();
    }
}

/// Restores first, or the panic's message would vanish with the alternate screen.
fn restore_on_panic() {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let owner = thread::current().id();
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            let was_borrowed = BORROWED.load(Ordering::SeqCst);
            restore();
            report(panic);
            // The owner would go on drawing to a screen that is gone.
            if was_borrowed && thread::current().id() != owner {
                std::process::exit(101);
            }
        }));
    });
}

#[cfg(unix)]
fn restore_on_signal() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    static WATCHING: AtomicBool = AtomicBool::new(false);
    if !WATCHING.swap(true, Ordering::SeqCst) {
        let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
        thread::spawn(move || {
            for signal in signals.forever() {
                restore();
                let _ = signal_hook::low_level::emulate_default_handler(signal);
            }
        });
    }
    Ok(())
}
