//! Ordinary tests, to read, change and imitate. They are not graded.
//!
//! Run them alone: cargo test -p step1-board --test examples

use step1_board::{Board, square_at};

#[test]
fn a_new_board_knows_its_size_and_is_empty() {
    let board = Board::new(5);
    assert_eq!(board.size(), 5);
    assert_eq!(board.queens(), []);
}

#[test]
fn a_queen_stands_only_where_it_was_placed() {
    let mut board = Board::new(4);
    board.place(1, 3);
    assert!(board.has_queen(1, 3));
    assert!(!board.has_queen(3, 1), "the row comes first, then the column");
}

#[test]
fn placing_twice_makes_one_queen() {
    let mut board = Board::new(4);
    board.place(2, 0);
    board.place(2, 0);
    assert_eq!(board.queens(), [(2, 0)]);
}

#[test]
fn removing_takes_off_that_queen_and_no_other() {
    let mut board = Board::new(4);
    board.place(0, 1);
    board.place(3, 1);
    board.remove(0, 1);
    board.remove(2, 2); // Nothing is there, so nothing changes.
    assert_eq!(board.queens(), [(3, 1)]);
}

#[test]
fn queens_are_listed_in_reading_order() {
    let mut board = Board::new(4);
    board.place(2, 0);
    board.place(0, 3);
    board.place(0, 1);
    assert_eq!(board.queens(), [(0, 1), (0, 3), (2, 0)]);
}

#[test]
fn squares_are_numbered_in_reading_order() {
    assert_eq!(square_at(0, 3), (0, 0));
    assert_eq!(square_at(5, 3), (1, 2));
    assert_eq!(square_at(10, 8), (1, 2));
}
