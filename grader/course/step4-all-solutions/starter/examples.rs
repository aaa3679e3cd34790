//! Ordinary tests, to read, change and imitate. They are not graded.
//!
//! Run them alone: cargo test -p step4-all-solutions --test examples

use step1_board::Board;
use step4_all_solutions::all_solutions;

/// The queens of each solution. Sorted, because solutions may come in any order.
fn sorted_solutions(board: &Board) -> Vec<Vec<(usize, usize)>> {
    let mut solutions = Vec::new();
    for solution in all_solutions(board) {
        solutions.push(solution.queens());
    }
    solutions.sort();
    solutions
}

#[test]
fn size_3_has_no_solutions() {
    assert_eq!(all_solutions(&Board::new(3)).len(), 0);
}

#[test]
fn size_4_has_two_solutions() {
    assert_eq!(
        sorted_solutions(&Board::new(4)),
        [[(0, 1), (1, 3), (2, 0), (3, 2)], [(0, 2), (1, 0), (2, 3), (3, 1)]]
    );
}

#[test]
fn size_8_has_92_different_solutions() {
    let mut solutions = sorted_solutions(&Board::new(8));
    assert_eq!(solutions.len(), 92);
    solutions.dedup();
    assert_eq!(solutions.len(), 92, "some solutions were listed twice");
}

#[test]
fn only_solutions_that_hold_the_given_queen_count() {
    let mut board = Board::new(4);
    board.place(2, 3);
    assert_eq!(sorted_solutions(&board), [[(0, 2), (1, 0), (2, 3), (3, 1)]]);
}

#[test]
fn a_second_call_starts_afresh() {
    assert_eq!(all_solutions(&Board::new(5)).len(), 10);
    assert_eq!(all_solutions(&Board::new(5)).len(), 10);
}
