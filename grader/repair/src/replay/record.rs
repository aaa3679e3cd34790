//! Builds the student's steps with the recorder in them, and runs the solver once.

use std::collections::BTreeMap;
use std::io;
use std::time::Duration;

use queens_checks::build::{Build, Work};
use queens_checks::judge::{Case, Subject};
use queens_checks::step::{Purpose, Step, StepSources};
use queens_runner::{Budget, Reply};

use super::instrument::instrument;
use super::notes::Notes;

const TAPE: &str = "notes";
const TAPE_BYTES: u64 = 64 << 20;
/// The most CPU time that a replay is waited for.
const PATIENCE: Duration = Duration::from_secs(3);
const RECORDER: &str = include_str!("recorder.rs");

/// Four times what the row-by-row search for all of size 8 needs.
const MOST_NOTES: usize = 100_000;

/// More nested calls than any search of a board that can be recorded needs.
const DEEPEST: usize = 300;

pub struct Recording {
    pub notes: Notes,
    pub reply: Reply,
    /// Each file as the student wrote it, by its path in the course.
    pub files: BTreeMap<String, String>,
}

/// Nothing, if the steps do not compile with the recorder in them.
pub fn record(
    plain: &Build,
    (step, stand_ins): (&'static Step, &[u8]),
    case: &impl Case,
    size: usize,
) -> io::Result<Option<Recording>> {
    let recorder = format!(
        "\npub mod queens_recorder {{ const FILE: &str = {TAPE:?}; const MOST_NOTES: usize = {MOST_NOTES}; \
         const DEEPEST: usize = {DEEPEST};\n{RECORDER}}}"
    );
    let (mut recording, mut files) = (StepSources::new(), BTreeMap::new());
    for part in step.chain() {
        let mut sources = plain.work.sources(part, stand_ins).clone();
        for (path, text) in &mut sources {
            let is_own = !stand_ins.contains(&part.number);
            files
                .extend(is_own.then(|| (format!("{}/{path}", part.source_folder()), text.clone())));
            *text = instrument(part.purpose, text);
            text.extend((part.purpose == Purpose::Board && path == "lib.rs").then_some(&*recorder));
        }
        recording.insert(part.number, sources);
    }

    // With overlays, even none, these stand-ins do not push the true reference out of the cache.
    let (references, overlays) = (plain.work.references.and(Some(&recording)), &StepSources::new());
    let work = Work { own: &recording, references, overlays: Some(overlays) };
    let budget = Budget::new(plain.rustc.context.limits);
    let build = Build::new(plain.rustc, &budget, work, &[]);
    let Ok(runner) = build.runner(step, stand_ins)? else { return Ok(None) };
    let mut session = runner.start(&[case.question()])?;
    let reply = session.next_reply((5 * case.limit()).min(PATIENCE))?;
    // There is no tape if the board could not even be set up.
    let notes = Notes::parse(&session.file(TAPE, TAPE_BYTES)?, size);
    Ok(Some(Recording { notes, reply, files }))
}
