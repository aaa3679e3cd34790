//! Whether boards are solutions, and the first thing wrong with them if not.

use crate::board::Position;
use crate::drawing::Drawing;
use crate::judge::Wrong;
use crate::search;
use crate::text::counted;

/// Holds the board to be a solution with the given queens. A summary begins with `opening`.
pub fn solution(given: &Position, board: &Position, opening: &str) -> Result<(), Wrong> {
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
        queens => Err(wrong("too few", format!("that holds {}", counted(queens, "queen")))
            .drawn(Drawing::plain(board))),
    }
}

/// Holds a list of solutions to have each one that keeps the given queens, once.
pub fn each_once(given: &Position, boards: &[Position]) -> Result<(), Wrong> {
    let total = counted(boards.len(), "board");
    let mut boards: Vec<&Position> = boards.iter().collect();
    boards.sort();
    if let Some(pair) = boards.windows(2).find(|pair| pair[0] == pair[1]) {
        let times = boards.iter().filter(|&&board| board == pair[0]).count();
        let wrong = Wrong::new("repeated", format!("{total}, among them this one {times} times"));
        return Err(wrong.drawn(Drawing::plain(pair[0])));
    }
    match search::solutions(given).iter().find(|solution| boards.binary_search(solution).is_err()) {
        Some(missed) => {
            let wrong = match boards.is_empty() {
                true => Wrong::new(
                    "none found",
                    "an empty list: none was found, but a solution exists. Here is one of ours:",
                ),
                false => Wrong::new("missed", format!("{total}, without this solution of ours:")),
            };
            Err(wrong.drawn(Drawing::plain(missed)))
        }
        None => Ok(()),
    }
}
