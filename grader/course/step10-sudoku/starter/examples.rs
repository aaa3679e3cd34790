//! Ordinary tests, to read, change and imitate. They are not graded.
//!
//! Run them alone: cargo test -p step10-sudoku --test examples

use step10_sudoku::{Grid, is_unique, solve};

fn grid<const SIZE: usize>(rows: [[u8; SIZE]; SIZE]) -> Grid {
    rows.map(Vec::from).into()
}

fn assert_solves(given: &Grid, solved: &Grid) {
    let (size, side) = (given.len(), given.len().isqrt());
    let cells = || (0..size * size).map(|index| (index / size, index % size));
    for (row, col) in cells() {
        let digit = solved[row][col];
        assert!((1..=size).contains(&digit.into()), "({row}, {col}) holds {digit}");
        assert!([0, digit].contains(&given[row][col]), "({row}, {col}) was given");
        for (r, c) in cells().filter(|&(r, c)| (r, c) != (row, col) && solved[r][c] == digit) {
            let same_box = (r / side, c / side) == (row / side, col / side);
            assert!(r != row && c != col && !same_box, "({row}, {col}) clashes with ({r}, {c})");
        }
    }
}

#[test]
fn a_proper_puzzle_has_one_solution() {
    let mut puzzle = grid([[1, 0, 0, 0], [0, 0, 0, 2], [0, 1, 0, 0], [0, 0, 4, 0]]);
    assert!(is_unique(&puzzle));
    assert!(solve(&mut puzzle));
    assert_eq!(puzzle, [[1, 2, 3, 4], [3, 4, 1, 2], [4, 1, 2, 3], [2, 3, 4, 1]]);
}

#[test]
fn a_puzzle_with_no_solution_comes_back_as_it_was() {
    // Nothing fits in the last cell of the top row.
    let given = grid([[1, 2, 0, 0], [0, 0, 0, 0], [0, 0, 0, 3], [0, 0, 0, 4]]);
    let mut puzzle = given.clone();
    assert!(!solve(&mut puzzle));
    assert_eq!(puzzle, given);
    assert!(!is_unique(&given));
}

#[test]
fn an_empty_grid_has_many_solutions() {
    let empty = grid([[0; 9]; 9]);
    let mut puzzle = empty.clone();
    assert!(solve(&mut puzzle));
    assert_solves(&empty, &puzzle);
    assert!(!is_unique(&empty));
}
