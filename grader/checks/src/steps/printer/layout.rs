//! The output format. The classic texts are snapshots of the reference, and we compare them ourselves.

use crate::board::{Position, Square};
use crate::search;

const ONE_BOARD: &str = include_str!("snapshots/one_board.snap");
const ALL_92: &str = include_str!("snapshots/all_92.snap");
const NO_SOLUTION: &str = include_str!("snapshots/no_solution.snap");

/// The characters for a queen and for an empty square.
pub(super) type Symbols = [char; 2];
pub(super) const MATRIX: Symbols = ['1', '0'];
pub(super) const PICTURE: Symbols = ['Q', '.'];

/// The text between a snapshot's header and the marker that guards its last white space.
fn body(snapshot: &'static str) -> &'static str {
    let body = snapshot.split_once("\n---\n").and_then(|(_, rest)| rest.rsplit_once("<end>"));
    body.expect("a snapshot has a header and an end marker").0
}

pub(super) fn no_solution() -> &'static str {
    body(NO_SOLUTION)
}

/// The board of the assignment's own sample.
pub(super) fn sample() -> Position {
    read(body(ONE_BOARD), MATRIX).expect("the snapshot is a matrix")
}

/// The matrix of every solution for this size, sorted.
pub(super) fn all_matrices(size: usize) -> Vec<String> {
    let mut matrices = match size {
        8 => split(body(ALL_92)),
        _ => search::solutions(&Position::empty(size))
            .iter()
            .map(|board| write(board, MATRIX))
            .collect(),
    };
    matrices.sort();
    matrices
}

pub(super) fn write(board: &Position, [queen, empty]: Symbols) -> String {
    let symbol = |square| if board.has_queen(square) { queen } else { empty };
    let end = |square: Square| if square.col + 1 == board.size() { '\n' } else { ' ' };
    Square::all(board.size()).flat_map(|square| [symbol(square), end(square)]).collect()
}

/// The board that the text is, to the letter.
pub(super) fn read(text: &str, symbols: Symbols) -> Option<Position> {
    let size = text.lines().count();
    let cells = Square::all(size).zip(text.chars().step_by(2));
    let board = Position::new(
        size,
        cells.filter(|&(_, cell)| cell == symbols[0]).map(|(square, _)| square),
    );
    (text.len() == 2 * size * size && write(&board, symbols) == text).then_some(board)
}

/// The boards of a text, each with its last newline.
pub(super) fn split(text: &str) -> Vec<String> {
    let mut boards: Vec<String> = text.split("\n\n").map(String::from).collect();
    boards.iter_mut().rev().skip(1).for_each(|board| board.push('\n'));
    boards
}

/// The text without the two habits of the classic C print loop: a space at the end of every row,
/// and an empty line after the last board.
pub(super) fn forgive(text: &str) -> String {
    let text = text.strip_suffix('\n').filter(|rest| rest.ends_with('\n')).unwrap_or(text);
    let every_row_ends_in_a_space =
        text.split('\n').all(|row| row.is_empty() || row.ends_with(' '));
    if every_row_ends_in_a_space && !text.contains("\n \n") {
        text.replace(" \n", "\n")
    } else {
        text.into()
    }
}
