//! Names a solver's mistake from how it does on many small boards.
//!
//! Each rule holds whichever way the solver goes: by rows or by columns, forwards or backwards.

use std::io;

use queens_runner::{Crash, Panic, Reply};

use super::boards;
use super::case::{Attempt, Puzzle, Task};
use crate::board::{Position, Square};
use crate::judge::{Examiner, Finding, Outcome};
use crate::search;

/// More boards than any size up to 7 has solutions.
const VAST: usize = 40;

/// How the solver did on one board.
struct Trial {
    puzzle: Puzzle,
    outcome: Outcome,
    attempt: Option<Attempt>,
    solutions: usize,
}

impl Trial {
    fn size(&self) -> usize {
        self.puzzle.given.size()
    }

    fn shows(&self, symptom: &str) -> bool {
        self.outcome.symptom() == Some(symptom)
    }

    fn boards(&self) -> &[Position] {
        self.attempt.as_ref().map_or(&[], |attempt| &attempt.boards)
    }

    /// Whether it gave boards, each with this many queens.
    fn gave_boards_of(&self, queens: usize) -> bool {
        !self.boards().is_empty()
            && self.boards().iter().all(|board| board.queens().len() == queens)
    }
}

fn trials(
    task: Task,
    boards: Vec<Position>,
    examiner: &mut Examiner,
) -> io::Result<Option<Vec<Trial>>> {
    let puzzles = task.on(boards);
    let trial = |(puzzle, outcome): (Puzzle, Outcome)| Trial {
        attempt: outcome.answer().and_then(|answer| puzzle.attempt(answer)),
        solutions: search::solutions(&puzzle.given).len(),
        puzzle,
        outcome,
    };
    let outcomes = examiner.survey(&puzzles)?;
    Ok(outcomes.map(|outcomes| puzzles.into_iter().zip(outcomes).map(trial).collect()))
}

pub(in crate::steps) fn diagnose(
    failed: &Puzzle,
    examiner: &mut Examiner,
) -> io::Result<Option<Finding>> {
    if !failed.given.queens().is_empty() {
        return given_queens(failed, examiner);
    }
    let task = failed.task;
    let Some(empty) = empty_boards(task, examiner)? else { return Ok(None) };
    // Size 4 is the smallest on which there is a search to look at.
    let wrong = empty.iter().filter(|trial| !trial.outcome.is_right());
    let Some(witness) = wrong.min_by_key(|trial| (trial.size() < 4, trial.size())) else {
        return Ok(None);
    };
    let left_behind = empty.iter().filter(|trial| trial.shows("leftovers"));
    let left_behind = left_behind.min_by_key(|trial| (trial.size() < 4, trial.size()));
    let id = if empty.len() >= 7
        && empty[3..].iter().all(|trial| !trial.outcome.is_right())
        && examiner.alone(&Puzzle { task, given: Position::empty(8) })?.is_right()
    {
        Some("fixed-size")
    } else if let Some(trial) = left_behind {
        return Ok(Some(Finding {
            proves_work: gets_far(&empty),
            ..Finding::new("never-takes-back", &trial.puzzle)
        }));
    } else if empty.iter().any(|trial| trial.attempt.is_none()) {
        crashes(&empty)
    } else if empty.iter().any(|trial| trial.shows("attack")) {
        attacks(task, &empty, examiner)?
    } else if empty.iter().any(|trial| trial.shows("too few")) {
        too_few(task, &empty)
    } else if empty.iter().all(|trial| trial.boards().is_empty()) {
        finds_nothing(task, &empty, examiner)?
    } else {
        finds_some(task, &empty)
    };
    let Some(id) = id else { return Ok(None) };
    let proves_work = gets_far(&empty) || id == "fixed-size" || counts_rightly(task, examiner)?;
    Ok(Some(Finding { proves_work, ..Finding::new(id, &witness.puzzle) }))
}

/// Whether it puts all but one of the queens of some larger board at peace, as no constant does.
fn gets_far(empty: &[Trial]) -> bool {
    let attempts = empty.iter().filter(|trial| trial.size() >= 5).flat_map(|it| &it.attempt);
    let mut boards = attempts.flat_map(|attempt| attempt.boards.iter().chain(&attempt.left));
    boards.any(|board| {
        let at_peace = |peace: Position, &queen| {
            if peace.attacker(queen).is_none() { peace.with(queen) } else { peace }
        };
        let peace = board.queens().iter().fold(Position::empty(board.size()), at_peace);
        board.size() >= 5
            && board.queens().len() <= board.size()
            && peace.queens().len() + 1 >= board.size()
    })
}

/// Whether it knows for each lone queen how many solutions hold it, which takes a search.
fn counts_rightly(task: Task, examiner: &mut Examiner) -> io::Result<bool> {
    let lone = Square::all(4).map(|queen| Position::new(4, [queen])).collect();
    let trials = trials(task, lone, examiner)?;
    Ok(trials.is_some_and(|all| all.iter().all(|trial| trial.boards().len() == trial.solutions)))
}

/// Sizes 1 to 5, and as many more as are cheap: a wrong search can be a vast one.
fn empty_boards(task: Task, examiner: &mut Examiner) -> io::Result<Option<Vec<Trial>>> {
    let mut empty: Vec<Trial> = Vec::new();
    for size in 1..=8 {
        let is_wrong = empty.iter().any(|trial| !trial.outcome.is_right());
        let is_vast = empty.iter().any(|trial| trial.boards().len() > VAST);
        if size == 8 && is_wrong || size > 5 && is_vast {
            break;
        }
        // Each in a process of its own, so that state kept between calls cannot blur the pattern.
        let Some(trial) = trials(task, boards::empty(&[size]), examiner)? else { break };
        empty.extend(trial);
    }
    Ok((empty.len() >= 5).then_some(empty))
}

/// The checks with given queens come last, so the first to fail is one only if empty boards pass.
fn given_queens(failed: &Puzzle, examiner: &mut Examiner) -> io::Result<Option<Finding>> {
    if failed.given.size() > 8 {
        if examiner.has_hung() {
            let is_nearly_full =
                failed.given.size() - failed.given.queens().len() <= boards::OPEN_ROWS;
            return Ok(is_nearly_full.then(|| Finding::new("searches-everything", failed)));
        }
        let is_too_small = matches!(&examiner.alone(failed)?.reply, Reply::Panic(panic)
            if is_past_the_end(panic) || panic.message.contains("shift left"));
        return Ok(is_too_small.then(|| Finding::new("fixed-size", failed)));
    }
    // The checks begin with size 1, which shows a beginner nothing.
    let telling = [(0, 1), (2, 0), (0, 2), (3, 1), (1, 1), (0, 0)];
    let telling = telling.map(|queen| Position::of(4, &[queen])).into();
    let trials = trials(failed.task, telling, examiner)?.unwrap_or_default();
    let wrong = trials.iter().find(|trial| !trial.outcome.is_right());
    Ok(Some(Finding::new("ignores-given", wrong.map_or(failed, |trial| &trial.puzzle))))
}

fn is_past_the_end(panic: &Panic) -> bool {
    panic.message.starts_with("index out of bounds") && !panic.message.contains("the len is 0 ")
}

/// A solver that crashes just when it has filled the board, and never on the way there.
fn crashes(empty: &[Trial]) -> Option<&'static str> {
    let runs_off = |trial: &Trial| match &trial.outcome.reply {
        Reply::Panic(panic) => is_past_the_end(panic),
        reply => *reply == Reply::Crash(Crash::StackOverflow),
    };
    let fits = |trial: &Trial| {
        if trial.solutions > 0 { runs_off(trial) } else { trial.outcome.is_right() }
    };
    empty.iter().all(fits).then_some("no-base-case")
}

/// With one queen to go nothing is ever undone, so an attack there is the test's own blindness.
fn attacks(
    task: Task,
    empty: &[Trial],
    examiner: &mut Examiner,
) -> io::Result<Option<&'static str>> {
    if !empty.iter().all(|trial| trial.boards().is_empty() || trial.gave_boards_of(trial.size())) {
        // The search itself is sound if it finds as much as there is, under the stray queens.
        let is_sound = |trial: &Trial| {
            let wanted = if task == Task::One { trial.solutions.min(1) } else { trial.solutions };
            let solutions = search::solutions(&trial.puzzle.given);
            let hides_one = |board: &Position| solutions.iter().any(|one| board.holds(one));
            trial.boards().len() == wanted && trial.boards().iter().all(hides_one)
        };
        return Ok(empty.iter().all(is_sound).then_some("never-takes-back"));
    }
    let Some(last_moves) = trials(task, boards::one_short(), examiner)? else { return Ok(None) };
    let touch = |board: &Position| {
        let queens = board.queens();
        queens.iter().any(|&one| queens.iter().any(|&other| one.distance(other) == 1))
    };
    // On size 2 every undo empties the board, which clearing marks does rightly.
    let two_is_right = empty[1].outcome.is_right();
    let sees_only_neighbours = !empty.iter().flat_map(Trial::boards).any(touch);
    Ok(if last_moves.iter().all(|trial| trial.outcome.is_right()) {
        Some(if two_is_right { "undo-clears-marks" } else { "allows-attacks" })
    } else {
        (!two_is_right || sees_only_neighbours).then_some("allows-attacks")
    })
}

fn too_few(task: Task, empty: &[Trial]) -> Option<&'static str> {
    let solvable = || empty.iter().filter(|trial| trial.solutions > 0);
    let hopeless_are_right =
        empty.iter().all(|trial| trial.solutions > 0 || trial.outcome.is_right());
    let is_one_short = |trial: &Trial| trial.gave_boards_of(trial.size() - 1);
    if hopeless_are_right && solvable().all(|trial| trial.shows("too few")) {
        let counts_agree = solvable().all(|trial| trial.boards().len() == trial.solutions);
        return match task {
            Task::One if solvable().all(|t| t.gave_boards_of(0)) => Some("solution-not-kept"),
            Task::One => solvable().all(is_one_short).then_some("last-queen-missing"),
            Task::All => counts_agree.then_some("saved-after-undo"),
        };
    }
    if empty.iter().skip(1).all(is_one_short) && !empty[0].gave_boards_of(1) {
        Some("base-case-early")
    } else {
        let always_true = empty.iter().all(|trial| !trial.boards().is_empty());
        (task == Task::One && always_true).then_some("result-dropped")
    }
}

fn finds_nothing(
    task: Task,
    empty: &[Trial],
    examiner: &mut Examiner,
) -> io::Result<Option<&'static str>> {
    // A solution of size 5, with each of its queens missing in turn.
    let solution = search::first_solution(&Position::empty(5)).expect("size 5 has solutions");
    let boards = solution.queens().iter().map(|&queen| solution.without(queen)).collect();
    let Some(last_moves) = trials(task, boards, examiner)? else { return Ok(None) };
    let is_plain = |trial: &Trial| trial.outcome.is_right() || trial.shows("none found");
    if !empty.iter().chain(&last_moves).all(is_plain) {
        return Ok(None);
    }
    let missed = solution.queens().iter().zip(&last_moves).find(|(_, it)| !it.outcome.is_right());
    Ok(match last_moves.iter().filter(|trial| trial.outcome.is_right()).count() {
        4 if missed
            .is_some_and(|(queen, _)| [queen.row, queen.col].iter().any(|line| line % 4 == 0)) =>
        {
            Some("skips-an-edge")
        }
        0 if task == Task::One => Some("never-succeeds"),
        0 => Some("never-saves"),
        _ => None,
    })
}

/// Every board that it gives is a solution, and still something is wrong.
fn finds_some(task: Task, empty: &[Trial]) -> Option<&'static str> {
    let wrong = || empty.iter().filter(|trial| !trial.outcome.is_right());
    let is_greedy =
        |trial: &Trial| trial.boards().len() == usize::from(first_try_succeeds(trial.size()));
    if empty.iter().all(is_greedy) {
        Some(if task == Task::One { "gives-up" } else { "no-second-try" })
    } else if task == Task::One {
        None
    } else if empty.iter().all(|trial| trial.boards().len() == trial.solutions.min(1)) {
        Some("stops-at-first")
    } else if wrong().all(|trial| trial.shows("repeated")) {
        Some("repeats")
    } else {
        wrong()
            .all(|trial| trial.shows("missed") || trial.shows("none found"))
            .then_some("misses-some")
    }
}

/// Whether taking the first safe square each time, and never going back, fills the board.
fn first_try_succeeds(size: usize) -> bool {
    let take = |board: Position, square| {
        if board.attacker(square).is_none() { board.with(square) } else { board }
    };
    Square::all(size).fold(Position::empty(size), take).is_solution()
}
