//! `queens` alone: the checks, on every save.
//!
//! One thread looks for saves and another runs each check, so the keys never wait for either.

mod event;
mod piped;
mod saves;
mod screen;
mod session;
mod view;

use std::sync::mpsc;
use std::thread;

use anyhow::Result;

use self::saves::Snapshot;
use self::session::Session;
use crate::workspace::Workspace;
use crate::{console, terminal};

pub fn run() -> Result<()> {
    let workspace = &Workspace::find()?;
    let (events, inbox) = mpsc::channel();
    // Taken before the first check reads anything, so that no save falls between the two.
    let snapshot = Snapshot::take(workspace);
    thread::scope(|scope| {
        // Dropping these two as this closure ends is what stops the other threads.
        let _watching = saves::watch(scope, workspace, snapshot, events.clone());
        let session = Session::start(scope, workspace, events.clone());
        if terminal::is_interactive() {
            screen::run(session, &inbox)
        } else {
            Ok(console::ignore_closed_pipe(piped::run(session, events, &inbox))?)
        }
    })
}
