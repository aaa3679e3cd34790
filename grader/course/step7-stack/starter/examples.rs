//! Ordinary tests, to read, change and imitate. They are not graded.
//!
//! Run them alone: cargo test -p step7-stack --test examples

use std::collections::HashSet;

use assert_cmd::Command;
use predicates::str::contains;
use step1_board::Board;
use step2_is_safe::is_safe;
use step7_stack::{Event, Search, threatened};

/// Plays a search's events on a copy of the board, holds each to the rules, and counts the solutions.
fn replay(given: &Board) -> usize {
    let mut board = given.clone();
    let mut stack = Vec::new();
    let mut reached = HashSet::new();
    let mut solutions = HashSet::new();
    for event in Search::new(given) {
        println!("{event:?}"); // Shown only if the test fails.
        match event {
            Event::Place(row, col) => {
                assert!(is_safe(&board, row, col), "that square is not safe");
                board.place(row, col);
                stack.push((row, col));
                assert!(reached.insert(board.queens()), "the search has been here before");
            }
            Event::TakeBack(row, col) => {
                assert_eq!(stack.pop(), Some((row, col)), "that is not the last queen placed");
                board.remove(row, col);
            }
            Event::Solution => {
                assert_eq!(board.queens().len(), board.size(), "the board is not full");
                assert!(solutions.insert(board.queens()), "this solution was reported before");
            }
        }
    }
    assert_eq!(stack, [], "these queens were never taken back");
    solutions.len()
}

#[test]
fn a_corner_queen_threatens_its_row_its_column_and_one_diagonal() {
    let mut board = Board::new(3);
    board.place(0, 0);
    let mut squares = threatened(&board);
    squares.sort();
    assert_eq!(squares, [(0, 1), (0, 2), (1, 0), (1, 1), (2, 0), (2, 2)]);
}

#[test]
fn size_1_takes_three_events() {
    let events: Vec<Event> = Search::new(&Board::new(1)).take(10).collect();
    assert_eq!(events, [Event::Place(0, 0), Event::Solution, Event::TakeBack(0, 0)]);
}

#[test]
fn size_5_passes_ten_solutions() {
    assert_eq!(replay(&Board::new(5)), 10);
}

#[test]
fn a_given_queen_stays() {
    let mut board = Board::new(4);
    board.place(2, 3);
    assert_eq!(replay(&board), 1);
}

#[test]
fn the_visualizer_goes_from_solution_to_solution() {
    let mut program = Command::new(env!("CARGO_BIN_EXE_queens-step"));
    program.timeout(std::time::Duration::from_secs(20));
    let run = program.arg("4").write_stdin("\ns\ns\ns\n").assert().success();
    run.stdout(contains("Move 1: place"))
        .stdout(contains("Solution 2,"))
        .stdout(contains("is over"));
}
