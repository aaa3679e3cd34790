//! What is right for `threatened`.

use crate::board::{Line, Position, Square};
use crate::drawing::Drawing;
use crate::judge::Wrong;
use crate::steps::snippet;
use crate::text::counted;
use crate::verdict::Exhibit;

/// Boards on which each mistake gives a list of its own.
pub(super) fn telling() -> [Position; 3] {
    [
        Position::of(4, &[(1, 2)]),
        Position::of(4, &[(0, 0), (1, 2)]),
        Position::of(6, &[(0, 1), (0, 4), (3, 4)]),
    ]
}

/// The empty squares that share one of these lines with a queen, in order.
pub(super) fn along(lines: &[Line], board: &Position) -> Vec<Square> {
    let is_seen = |square: &Square| {
        let shared = board.queens().iter().filter_map(|queen| queen.line_to(*square));
        !board.has_queen(*square) && shared.into_iter().any(|line| lines.contains(&line))
    };
    Square::all(board.size()).filter(is_seen).collect()
}

pub(super) fn assess(board: &Position, listed: &[Square]) -> Result<(), Wrong> {
    let expected = along(&Line::ALL, board);
    let total = counted(listed.len(), "square");
    let wrong = |symptom, what: String| Wrong::new(symptom, format!("{total}, {what}"));
    for (index, &square) in listed.iter().enumerate() {
        let (symptom, why) = if square.row.max(square.col) >= board.size() {
            ("off the board", ", which is off the board")
        } else if board.has_queen(square) {
            ("occupied", ", where a queen stands")
        } else if !expected.contains(&square) {
            ("safe", ", which no queen attacks")
        } else if listed[..index].contains(&square) {
            ("repeated", " more than once")
        } else {
            continue;
        };
        return Err(wrong(symptom, format!("among them {square}{why}")));
    }
    match expected.iter().find(|square| !listed.contains(square)) {
        Some(&missed) => {
            Err(wrong("missed", format!("without {missed}"))
                .drawn(Drawing::attack_on(board, missed)))
        }
        None => Ok(()),
    }
}

pub(super) fn exhibit(board: &Position) -> Exhibit {
    let expected = along(&Line::ALL, board);
    Exhibit {
        call: format!("threatened(&board) {}", snippet::on(board)),
        given: Some(Drawing::plain(board)),
        expected: format!("{}: the empty ones under attack", counted(expected.len(), "square")),
        test: format!(
            "{}let mut squares = threatened(&board);\nsquares.sort();\nassert_eq!(squares, {});",
            snippet::board(board, false),
            snippet::list(&expected)
        ),
    }
}
