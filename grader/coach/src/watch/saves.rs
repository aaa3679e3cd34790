//! Sees saves by reading the sources again and again. There are few of them, and this works where
//! the system's notices do not: under WSL, on network drives, and when an editor replaces the file.

use std::fs;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::Scope;
use std::time::{Duration, Instant, SystemTime};

use queens_checks::step::{Sources, Step};
use queens_checks::steps::STEPS;

use super::event::Event;
use crate::workspace::Workspace;

const PAUSE: Duration = Duration::from_millis(30);
/// The files must keep still for this long, since an editor may empty one before it writes it.
const SETTLING: Duration = Duration::from_millis(8);
/// Where reading is slow, the pause grows to this many times a reading.
const PAUSE_PER_READING: u32 = 20;
const LONGEST_PAUSE: Duration = Duration::from_millis(500);

/// Each step's files, or nothing if they cannot be read.
#[derive(PartialEq)]
pub struct Snapshot(Vec<Option<Files>>);

#[derive(PartialEq)]
struct Files {
    sources: Sources,
    /// These show a save that changed nothing, which a check may have read halfway through.
    modified: Vec<Option<SystemTime>>,
}

impl Snapshot {
    pub fn take(workspace: &Workspace) -> Snapshot {
        let read = |step: &&Step| {
            let sources = workspace.course.sources(step).ok()?;
            let folder = workspace.root.join(step.source_folder());
            let time = |path| fs::metadata(folder.join(path)).and_then(|file| file.modified()).ok();
            Some(Files { modified: sources.keys().map(time).collect(), sources })
        };
        Snapshot(STEPS.iter().map(read).collect())
    }

    fn changes_since(&self, earlier: &Snapshot) -> Vec<&'static Step> {
        let pairs = STEPS.iter().zip(self.0.iter().zip(&earlier.0));
        pairs.filter(|(_, (now, then))| now != then).map(|(step, _)| *step).collect()
    }
}

/// Reports each save after `reported`, until what this returns is dropped.
pub fn watch<'scope>(
    scope: &'scope Scope<'scope, '_>,
    workspace: &'scope Workspace,
    mut reported: Snapshot,
    events: Sender<Event>,
) -> Sender<()> {
    let (watching, stopped) = mpsc::channel();
    scope.spawn(move || {
        let (mut pause, mut unsettled) = (PAUSE, None);
        while stopped.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
            let start = Instant::now();
            let now = Snapshot::take(workspace);
            pause = (start.elapsed() * PAUSE_PER_READING).clamp(PAUSE, LONGEST_PAUSE);
            if unsettled.take().is_some_and(|before| before == now) {
                let _ = events.send(Event::Saved(now.changes_since(&reported)));
                reported = now;
            } else if now != reported {
                (pause, unsettled) = (SETTLING, Some(now));
            }
        }
    });
    watching
}
