//! Ordinary tests, to read, change and imitate. They are not graded.
//!
//! Run them alone: cargo test -p step6-symmetry --test examples

use step1_board::Board;
use step6_symmetry::{fundamental, mirror, rotate};

/// No turn or mirroring leaves this board as it is, so a wrong move cannot hide.
fn lopsided() -> Board {
    let mut board = Board::new(4);
    board.place(0, 0);
    board.place(0, 1);
    board
}

#[test]
fn a_turn_takes_the_top_row_to_the_right_hand_column() {
    assert_eq!(rotate(&lopsided()).queens(), [(0, 3), (1, 3)]);
}

#[test]
fn four_turns_bring_the_board_back() {
    let turned = rotate(&rotate(&rotate(&rotate(&lopsided()))));
    assert_eq!(turned.queens(), lopsided().queens());
}

#[test]
fn a_mirror_keeps_each_queen_in_its_row() {
    assert_eq!(mirror(&lopsided()).queens(), [(0, 2), (0, 3)]);
}

#[test]
fn the_two_solutions_of_size_4_are_one_family() {
    assert_eq!(fundamental(4).len(), 1);
}

#[test]
fn size_8_has_12_families() {
    assert_eq!(fundamental(8).len(), 12);
}
