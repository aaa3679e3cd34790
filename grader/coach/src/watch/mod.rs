//! `queens` alone: the checks, on every save.
//!
//! One thread looks for saves and another runs each check, so the keys never wait for either.

mod piped;
mod saves;
mod screen;
mod session;
mod view;

use std::sync::mpsc;
use std::thread;

use anyhow::Result;
use queens_checks::course::Standing;
use queens_checks::step::Step;

use self::saves::Snapshot;
use self::session::Session;
use crate::desk::Desk;
use crate::{console, terminal};

/// What the other threads tell the one that draws.
enum Event {
    Saved(Vec<&'static Step>),
    /// A check ended. It has the number that the session gave it.
    Checked(u64, Box<Result<Standing>>),
    /// A line from the standard input, where there is no full screen.
    Typed(String),
}

pub fn run() -> Result<()> {
    let desk = &Desk::find()?;
    let (events, inbox) = mpsc::channel();
    // Taken before the first check reads anything, so that no save falls between the two.
    let snapshot = Snapshot::take(desk);
    thread::scope(|scope| {
        // Dropping these two as this closure ends is what stops the other threads.
        let _watching = saves::watch(scope, desk, snapshot, events.clone());
        let session = Session::start(scope, desk, events.clone());
        if terminal::is_interactive() {
            screen::run(session, &inbox)
        } else {
            Ok(console::ignore_closed_pipe(piped::run(session, events, &inbox))?)
        }
    })
}
