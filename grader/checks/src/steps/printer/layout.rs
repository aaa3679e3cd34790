//! The output format.

use crate::board::{Position, Square};
use crate::search;

/// What is printed in place of the boards when there are none.
pub const NO_SOLUTION: &str = "Solution does not exist\n";

/// The characters for a queen and for an empty square.
pub(super) type Symbols = [char; 2];
pub(super) const MATRIX: Symbols = ['1', '0'];
pub(super) const PICTURE: Symbols = ['Q', '.'];

/// The matrix of every solution for this size, sorted.
pub(super) fn all_matrices(size: usize) -> Vec<String> {
    let solutions = search::solutions(&Position::empty(size));
    let mut matrices: Vec<String> = solutions.iter().map(|board| write(board, MATRIX)).collect();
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

/// The text without the two habits of the usual C print loop: a space at the end of every row,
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
