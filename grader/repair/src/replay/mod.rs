//! A student's own solver as a replay, which the visualizer plays and the feedback quotes.
//!
//! [`record`] builds a copy of their steps into which [`instrument`] has put calls of a recorder,
//! and runs it. [`script`] turns the [`notes`] into [`moves`], and [`rules`] flags the first bad one.

mod ending;
mod instrument;
pub mod moves;
mod notes;
mod record;
mod rules;
pub mod scene;
mod script;
pub mod words;

use std::io;

use queens_checks::board::Position;
use queens_checks::build::Build;
use queens_checks::judge::Case;
use queens_checks::step::{Purpose, Step};
use queens_checks::text::counted;
use queens_checks::{search, steps};
use queens_runner::{Location, Reply};

use self::ending::Ending;
use self::moves::{Action, Move, Replay, Setting, Total};
use self::notes::Note;
use self::record::Recording;
use self::rules::{GIVES_UP, MISTAKE, Rules};
use self::script::Script;
use self::words::board_in_words;

const NO_SEARCH: &str = "On this board your solver calls neither is_safe nor remove. If it searches \
    in data of its own, that is allowed, but a replay can show only its calls and the queens that it \
    puts on a Board.";

const THREADS: &str = "Your solver starts threads. That is allowed, but a replay follows only the \
    first one.";

/// The solver's search on this board. Nothing, if the step is no solver or cannot be recorded.
pub fn of(
    build: &Build,
    target: (&'static Step, &[u8]),
    given: &Position,
) -> io::Result<Option<Replay>> {
    let Some(case) = steps::solver_case(target.0, given) else { return Ok(None) };
    let recording = record::record(build, target, &case, given.size())?;
    Ok(recording.map(|recording| into_replay(recording, target.0, given, &case)))
}

/// The first move that breaks a rule: its line, and what is wrong with it.
pub fn first_bad_move(Replay { setting, mut moves }: Replay) -> Option<(Location, String)> {
    let Move { spot, fault, .. } = moves.find(|next| next.fault.is_some())?;
    let location = Location::new(&setting.sources[spot?.source].name, spot?.line + 1);
    // The call that gives up is where the search ends, and seldom where it went wrong.
    Some((
        location,
        fault?.strip_prefix(MISTAKE).filter(|what| !what.starts_with(GIVES_UP))?.into(),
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
    let end =
        Move { fault: ending.fault.map(Into::into), ..Move::new(Action::End(words.into()), spot) };
    script.finish(ending.board.filter(|board| board.size() == given.size()), end);

    let setting = Setting {
        title: format!("Your step {} on {}", step.number, board_in_words(given)),
        given: given.clone(),
        sources: script.sources,
        total: Total::new(given),
        notice,
        ours: ending.ours,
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
