//! The student's own solver as a replay.
//!
//! [`record`] builds a copy of their steps into which [`instrument`] has put calls of a recorder,
//! and runs it. [`script`] turns the [`notes`] into moves, and [`rules`] flags the first bad one.

mod ending;
mod instrument;
mod notes;
mod record;
mod rules;
mod script;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use queens_checks::board::Position;
use queens_checks::course::Course;
use queens_checks::judge::Case;
use queens_checks::step::{Purpose, Step};
use queens_checks::text::counted;
use queens_checks::{search, steps};
use queens_runner::{Location, Reply};

use self::ending::Ending;
use self::notes::Note;
use self::record::{Recording, Request};
use self::rules::Rules;
use self::script::Script;
use super::narration::board_in_words;
use super::replay::{Action, Move, Replay, Setting, Total};
use crate::workspace::Workspace;

/// The largest board that a `Board` has to handle.
const MAX_SIZE: usize = 16;

/// With more open rows, every solution takes too long to find and to judge.
const MOST_OPEN_ROWS: usize = 10;

/// The most CPU time that a replay is waited for.
const PATIENCE: Duration = Duration::from_secs(3);

const NO_SEARCH: &str = "On this board your solver calls neither is_safe nor remove. If it searches \
    in data of its own, that is allowed, but a replay can show only its calls and the queens that it \
    puts on a Board.";

const THREADS: &str = "Your solver starts threads. That is allowed, but a replay follows only the \
    first one.";

/// The steps whose search can be shown.
pub fn solvers() -> [&'static Step; 2] {
    [Purpose::OneSolution, Purpose::AllSolutions].map(steps::with_purpose)
}

/// The later of the solvers that the student has begun.
pub fn current_step(course: &Course) -> Result<&'static Step> {
    let [one, all] = solvers();
    Ok(if all.unstarted(&course.sources(all)?).is_none() { all } else { one })
}

/// Records the step's solver on this board. Setting `cancel` ends that early, with an error.
pub fn replay(
    workspace: &Workspace,
    step: &'static Step,
    given: &Position,
    cancel: &Arc<AtomicBool>,
) -> Result<Replay> {
    let case = steps::solver_case(step, given).context("this step has no search to show")?;
    let (size, [one, all]) = (given.size(), solvers());
    ensure!(size <= MAX_SIZE, "your own solver can be shown on sizes up to {MAX_SIZE}");
    ensure!(
        step == one || size - given.queens().len() <= MOST_OPEN_ROWS,
        "step {} can be shown with up to {MOST_OPEN_ROWS} queens to place: choose a smaller board, or add --step {}",
        all.number,
        one.number
    );
    ensure!(
        step.unstarted(&workspace.course.sources(step)?).is_none(),
        "{} is not written yet. Begin in {}, or leave out --mine to watch the built-in search",
        step.heading(),
        step.main_file()
    );

    let request =
        Request { step, size, question: case.question(), limit: case.limit().min(PATIENCE) };
    Ok(into_replay(
        record::record(&workspace.course, &workspace.rustc(cancel)?, request)?,
        step,
        given,
        &case,
    ))
}

fn into_replay(recording: Recording, step: &Step, given: &Position, case: &impl Case) -> Replay {
    let Recording { mut notes, reply, files } = recording;
    let (crashed, answered) = (matches!(reply, Reply::Crash(_)), matches!(reply, Reply::Answer(_)));
    let loop_length = if crashed { notes.shorten_loop() } else { None };
    let wants_one = step.purpose == Purpose::OneSolution;
    let ending = Ending::new(wants_one, case, &reply, loop_length);
    let searches = shows_a_search(&notes.notes, given.size());
    let notice = if notes.has_threads {
        Some(THREADS)
    } else {
        (answered && !searches).then_some(NO_SEARCH)
    };

    let mut script = Script::new(given, &files, searches);
    // The step's main file comes first, even if it makes no move.
    script.spot(&Location { file: step.main_file(), line: 1 });
    notes.notes.into_iter().for_each(|note| script.follow(note));

    let result_is_wrong = ending.fault.is_some();
    let all_is_seen = answered && searches && !notes.is_cut && !notes.has_threads;
    let missed = match wants_one {
        _ if !(result_is_wrong && all_is_seen) => None,
        true => search::first_solution(given).filter(|_| !script.has_reached_any()),
        false => {
            search::solutions(given).into_iter().find(|solution| !script.has_reached(solution))
        }
    };
    Rules { given, wants_one, result_is_wrong, missed }.flag_first(&mut script);

    let mut words = ending.words;
    if notes.is_cut && loop_length.is_none() {
        let moves = counted(script.moves.len(), "move");
        words = format!("The recording stops after {moves}, but the code went on. {words}");
    }
    let last_spot = script.moves.last().and_then(|last| last.spot).filter(|_| crashed);
    let spot = ending.location.and_then(|location| script.spot(&location)).or(last_spot);
    let end = Move { action: Action::End(words.into()), spot, fault: ending.fault.map(Into::into) };
    script.finish(ending.board.filter(|board| board.size() == given.size()), end);

    let setting = Setting {
        title: format!("Your step {} on {}", step.number, board_in_words(given)),
        given: given.clone(),
        sources: script.sources,
        total: Total::new(given),
        notice,
    };
    Replay { setting, moves: Box::new(script.moves.into_iter()) }
}

/// Whether the code tries squares on a `Board`, rather than only writing finished answers to one.
fn shows_a_search(notes: &[Note], size: usize) -> bool {
    let mut queens = 0;
    notes.iter().any(|note| match (&note.action, &note.board) {
        (Action::Approve(_) | Action::Refuse(_) | Action::TakeBack(_), _) => true,
        // A copy that is dropped before it is full was a dead end.
        (action, Some(board)) => {
            let dropped = board.queens().len() < queens && queens < size;
            queens = board.queens().len() + usize::from(matches!(action, Action::Place(_)));
            dropped
        }
        _ => false,
    })
}
