//! Ordinary tests, to read, change and imitate. They are not graded.
//!
//! Run them alone: cargo test -p step3-one-solution --test examples

use step1_board::Board;
use step2_is_safe::is_safe;
use step3_one_solution::solve;

#[test]
fn size_1_takes_one_queen() {
    let mut board = Board::new(1);
    assert!(solve(&mut board));
    assert_eq!(board.queens(), [(0, 0)]);
}

#[test]
fn size_3_has_no_solution_and_stays_empty() {
    let mut board = Board::new(3);
    assert!(!solve(&mut board));
    assert_eq!(board.queens(), []);
}

#[test]
fn size_8_takes_eight_queens_that_leave_each_other_alone() {
    let mut board = Board::new(8);
    assert!(solve(&mut board));
    assert_eq!(board.queens().len(), 8);
    for (row, col) in board.queens() {
        let mut others = board.clone();
        others.remove(row, col);
        assert!(is_safe(&others, row, col), "the queen on ({row}, {col}) is attacked");
    }
}

#[test]
fn a_given_queen_stays_where_it_is() {
    let mut board = Board::new(4);
    board.place(2, 3);
    assert!(solve(&mut board));
    assert_eq!(board.queens(), [(0, 2), (1, 0), (2, 3), (3, 1)]);
}

#[test]
fn a_board_with_no_solution_comes_back_as_it_was() {
    let mut board = Board::new(4);
    board.place(3, 3); // No solution of size 4 uses a corner.
    assert!(!solve(&mut board));
    assert_eq!(board.queens(), [(3, 3)]);
}
