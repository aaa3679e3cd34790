//! Whether a solver's answer is right, and the first thing wrong with it if not.

use super::{Attempt, Puzzle, Task};
use crate::board::Position;
use crate::drawing::Drawing;
use crate::judge::Wrong;
use crate::search;
use crate::steps::snippet::count;

pub(super) fn assess(puzzle: &Puzzle, attempt: &Attempt) -> Result<(), Wrong> {
    let given = &puzzle.given;
    if let Some(left) = &attempt.left {
        return assess_refusal(given, left);
    }
    let total = count(attempt.boards.len(), "board");
    let opening = match puzzle.task {
        Task::One => "true, with a board".into(),
        Task::All => format!("{total}, among them one"),
    };
    attempt.boards.iter().try_for_each(|board| assess_board(given, board, &opening))?;
    if puzzle.task == Task::One {
        return Ok(());
    }

    let mut boards: Vec<&Position> = attempt.boards.iter().collect();
    boards.sort();
    if let Some(pair) = boards.windows(2).find(|pair| pair[0] == pair[1]) {
        let times = boards.iter().filter(|&&board| board == pair[0]).count();
        let wrong = Wrong::new("repeated", format!("{total}, among them this one {times} times"));
        return Err(wrong.drawn(Drawing::plain(pair[0])));
    }
    match search::solutions(given).iter().find(|solution| boards.binary_search(solution).is_err()) {
        Some(missed) => {
            let symptom = if boards.is_empty() { "none found" } else { "missed" };
            Err(Wrong::new(symptom, format!("{total}, without this solution"))
                .drawn(Drawing::plain(missed)))
        }
        None => Ok(()),
    }
}

fn assess_refusal(given: &Position, left: &Position) -> Result<(), Wrong> {
    if left != given {
        let symptom = if left.holds(given) { "leftovers" } else { "given lost" };
        let drawing = Drawing::plain(&Position::new(given.size(), left.queens().iter().copied()));
        return Err(Wrong::new(symptom, "false, with the board left like this").drawn(drawing));
    }
    match search::first_solution(given) {
        Some(solution) => Err(Wrong::new("none found", "false, though this is a solution")
            .drawn(Drawing::plain(&solution))),
        None => Ok(()),
    }
}

pub(in crate::steps) fn assess_board(
    given: &Position,
    board: &Position,
    opening: &str,
) -> Result<(), Wrong> {
    let size = given.size();
    let wrong = |symptom, what: String| Wrong::new(symptom, format!("{opening} {what}"));
    if board.size() != size {
        return Err(wrong("size", format!("of size {}", board.size())));
    }
    if let Some(queen) = board.queens().iter().find(|queen| queen.row.max(queen.col) >= size) {
        return Err(wrong("off the board", format!("that has a queen off its edge, on {queen}")));
    }
    if let Some(&lost) = given.queens().iter().find(|&&queen| !board.has_queen(queen)) {
        let what = format!("that lacks the given queen on {lost}");
        return Err(wrong("given lost", what).drawn(Drawing::marking(board, lost)));
    }
    if let Some((attacker, victim)) = board.clash() {
        let drawing = Drawing { attacker: Some(attacker), ..Drawing::marking(board, victim) };
        return Err(wrong("attack", format!("where {attacker} attacks {victim}")).drawn(drawing));
    }
    match board.queens().len() {
        queens if queens == size => Ok(()),
        queens => Err(wrong("too few", format!("that holds {}", count(queens, "queen")))
            .drawn(Drawing::plain(board))),
    }
}
