//! Ordinary tests, to read, change and imitate. They are not graded.
//!
//! Run them alone: cargo test -p step2-is-safe --test examples

use step1_board::Board;
use step2_is_safe::is_safe;

/// A board of this size with queens on these squares.
fn board_with(size: usize, queens: &[(usize, usize)]) -> Board {
    let mut board = Board::new(size);
    for &(row, col) in queens {
        board.place(row, col);
    }
    board
}

#[test]
fn a_square_of_an_empty_board_is_safe() {
    assert!(is_safe(&Board::new(4), 0, 0));
}

#[test]
fn a_square_with_a_queen_on_it_is_not_safe() {
    assert!(!is_safe(&board_with(4, &[(1, 2)]), 1, 2));
}

#[test]
fn a_queen_attacks_along_its_row_and_column() {
    let board = board_with(8, &[(3, 4)]);
    assert!(!is_safe(&board, 3, 0), "the queen is to the right");
    assert!(!is_safe(&board, 3, 7), "the queen is to the left");
    assert!(!is_safe(&board, 0, 4), "the queen is below");
    assert!(!is_safe(&board, 7, 4), "the queen is above");
}

#[test]
fn a_queen_attacks_along_both_diagonals_to_the_edge() {
    let board = board_with(8, &[(3, 4)]);
    assert!(!is_safe(&board, 0, 1), "the queen is below and to the right");
    assert!(!is_safe(&board, 0, 7), "the queen is below and to the left");
    assert!(!is_safe(&board, 7, 0), "the queen is above and to the right");
    assert!(!is_safe(&board, 6, 7), "the queen is above and to the left");
}

#[test]
fn a_square_a_knights_move_away_is_safe() {
    assert!(is_safe(&board_with(8, &[(3, 4)]), 1, 5));
}

#[test]
fn every_queen_on_the_board_counts() {
    let board = board_with(4, &[(0, 1), (1, 3)]);
    assert!(is_safe(&board, 2, 0));
    assert!(!is_safe(&board, 2, 1), "the first queen attacks this square");
    assert!(!is_safe(&board, 2, 2), "the second queen attacks this square");
}
