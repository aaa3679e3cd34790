//! Names a solver's mistake from how it does on many small boards.
//!
//! Each rule holds whichever way the solver goes: by rows or by columns, forwards or backwards.

use std::io;

use super::{Attempt, Puzzle, Task, boards};
use crate::board::{Position, Square};
use crate::judge::{Examiner, Finding, Outcome};
use crate::run::{Crash, Reply};
use crate::search;

const SIZES: [usize; 7] = [1, 2, 3, 4, 5, 6, 7];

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

pub(super) fn diagnose(
    failed: &Puzzle,
    examiner: &mut Examiner,
) -> io::Result<Option<Finding<Puzzle>>> {
    if examiner.has_hung() && failed.given.queens().is_empty() {
        return Ok(None);
    }
    // Each in a process of its own, so that state kept between calls cannot blur the pattern.
    let mut empty = Vec::new();
    for size in SIZES {
        let Some(trial) = trials(failed.task, boards::empty(&[size]), examiner)? else {
            return Ok(None);
        };
        empty.extend(trial);
    }
    if empty.iter().all(|trial| trial.outcome.is_right()) {
        return Ok(right_on_empty_boards(failed, examiner));
    }
    // Size 4 is the smallest on which there is a search to look at.
    let wrong = empty.iter().filter(|trial| !trial.outcome.is_right());
    let witness =
        wrong.min_by_key(|trial| (trial.size() < 4, trial.size())).map(|trial| &trial.puzzle);
    let is_broken_at_four = empty[..4].iter().any(|trial| !trial.outcome.is_right());
    let id = if is_broken_at_four
        && examiner.alone(&failed.task.on(boards::empty(&[8]))[0])?.is_right()
    {
        only_the_classic(&empty)
    } else if empty.iter().any(|trial| trial.attempt.is_none()) {
        crashes(&empty)
    } else if empty.iter().any(|trial| trial.shows("attack")) {
        attacks(failed.task, &empty, examiner)?
    } else if empty.iter().any(|trial| trial.shows("too few")) {
        too_few(failed.task, &empty)
    } else if empty.iter().all(|trial| trial.boards().is_empty()) {
        finds_nothing(failed.task, &empty, examiner)?
    } else {
        finds_some(failed.task, &empty)
    };
    Ok(id.zip(witness).map(|(id, witness)| Finding::new(id, witness)))
}

fn right_on_empty_boards(failed: &Puzzle, examiner: &Examiner) -> Option<Finding<Puzzle>> {
    let id = match failed.given.size() {
        _ if failed.given.queens().is_empty() => return None,
        ..=8 => "ignores-given",
        _ if examiner.has_hung() => "searches-everything",
        _ => return None,
    };
    Some(Finding::new(id, failed))
}

fn only_the_classic(empty: &[Trial]) -> Option<&'static str> {
    empty
        .iter()
        .all(|trial| trial.solutions == 0 || !trial.outcome.is_right())
        .then_some("fixed-size")
}

/// A solver that crashes just when it has filled the board, and never on the way there.
fn crashes(empty: &[Trial]) -> Option<&'static str> {
    let runs_off = |trial: &Trial| match &trial.outcome.reply {
        Reply::Panic(panic) => !panic.message.contains("overflow"),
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
    let Some(last_moves) = trials(task, boards::one_short(), examiner)? else { return Ok(None) };
    let all_are_full = empty.iter().all(|t| t.boards().is_empty() || t.gave_boards_of(t.size()));
    let small_are_right = empty[..3].iter().all(|trial| trial.outcome.is_right());
    let touch = |board: &Position| {
        board
            .queens()
            .iter()
            .any(|&one| board.queens().iter().any(|&other| one.distance(other) == 1))
    };
    let sees_only_neighbours = !empty.iter().flat_map(Trial::boards).any(touch);
    Ok(if !all_are_full {
        None
    } else if last_moves.iter().all(|trial| trial.outcome.is_right()) {
        small_are_right.then_some("undo-clears-marks")
    } else if !small_are_right || sees_only_neighbours {
        Some("allows-attacks")
    } else {
        None
    })
}

fn too_few(task: Task, empty: &[Trial]) -> Option<&'static str> {
    let solvable = || empty.iter().filter(|trial| trial.solutions > 0);
    let hopeless_are_right =
        empty.iter().all(|trial| trial.solutions > 0 || trial.outcome.is_right());
    let is_one_short = |trial: &Trial| trial.gave_boards_of(trial.size() - 1);
    let always_true = task == Task::One && empty.iter().all(|trial| !trial.boards().is_empty());
    if hopeless_are_right && solvable().all(|trial| trial.shows("too few")) {
        let counts_agree = solvable().all(|trial| trial.boards().len() == trial.solutions);
        return match task {
            Task::One if solvable().all(|trial| trial.gave_boards_of(0)) => {
                Some("solution-not-kept")
            }
            Task::All if counts_agree => Some("saved-after-undo"),
            _ => None,
        };
    }
    if empty.iter().skip(1).all(is_one_short) && !empty[0].gave_boards_of(1) {
        Some("base-case-early")
    } else {
        always_true.then_some("result-dropped")
    }
}

fn finds_nothing(
    task: Task,
    empty: &[Trial],
    examiner: &mut Examiner,
) -> io::Result<Option<&'static str>> {
    if empty.iter().any(|trial| trial.shows("leftovers")) {
        return Ok(None);
    }
    // A solution of size 5, with each of its queens missing in turn.
    let solution = search::first_solution(&Position::empty(5)).expect("size 5 has solutions");
    let boards = solution.queens().iter().map(|&queen| solution.without(queen)).collect();
    let Some(last_moves) = trials(task, boards, examiner)? else { return Ok(None) };
    Ok(match last_moves.iter().filter(|trial| trial.outcome.is_right()).count() {
        4 => Some("skips-an-edge"),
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
    if wrong().all(|trial| trial.shows("leftovers")) {
        Some("no-take-back")
    } else if empty.iter().all(is_greedy) {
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
