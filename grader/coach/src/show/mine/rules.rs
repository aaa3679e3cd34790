//! Finds the first move that breaks a rule.
//!
//! Right solvers do surprising things, such as filling a board first and checking it afterwards.
//! So a solver's own moves are held to these rules only when its result is wrong.

use std::collections::HashSet;

use queens_checks::board::{Position, Square};

use super::script::Script;
use crate::show::account::attack;
use crate::show::replay::{Action, Move};
use crate::show::scene::Scene;

/// Marks the first move that breaks a rule.
pub fn flag_first(script: &mut Script, given: &Position, result_is_wrong: bool) {
    let Script { moves, lent_returns, .. } = script;
    let recursive = recursive_functions(moves);
    let mut scene = Scene::start(given);
    // For each call: whether its function is recursive, and the board that it began with.
    let mut calls: Vec<(bool, Position)> = Vec::new();
    for (index, next) in moves.iter_mut().enumerate() {
        let board = &scene.position;
        let mut fault = wrong_answer(&next.action, board);
        match &next.action {
            Action::Call(call) => calls.push((recursive.contains(function(call)), board.clone())),
            Action::Return(value) => {
                if let Some((true, before)) = calls.pop()
                    && result_is_wrong
                    && lent_returns.contains(&index)
                {
                    fault = bad_return(*value, &before, board);
                }
            }
            action if result_is_wrong => fault = bad_move(action, board, given).or(fault),
            _ => {}
        }
        if let Some(fault) = fault {
            next.fault = Some(format!("Mistake: {fault}").into());
            return;
        }
        scene.apply(next.clone());
    }
}

fn wrong_answer(action: &Action, board: &Position) -> Option<String> {
    match *action {
        Action::Approve(square) => board.attacker(square).map(|queen| {
            format!("{square} is not safe: {}. Look at step 2.", attack(queen, square))
        }),
        Action::Refuse(square) if is_on(board, square) && board.attacker(square).is_none() => {
            Some(format!("no queen attacks {square}, yet is_safe said false. Look at step 2."))
        }
        _ => None,
    }
}

fn bad_move(action: &Action, board: &Position, given: &Position) -> Option<String> {
    let square = action.square()?;
    if !is_on(board, square) {
        let last = board.size() - 1;
        return Some(format!("{square} is off the board: rows and columns go from 0 to {last}."));
    }
    match action {
        Action::Place(_) => board
            .attacker(square)
            .map(|queen| format!("no queen may go on {square}: {}.", attack(queen, square))),
        Action::TakeBack(_) if given.has_queen(square) => {
            Some(format!("the queen on {square} was given, so it must stay."))
        }
        Action::TakeBack(_) if !board.has_queen(square) => {
            Some(format!("there is no queen on {square} to take back."))
        }
        _ => None,
    }
}

/// What is wrong with the board that a recursive call leaves to its caller.
fn bad_return(value: Option<bool>, before: &Position, after: &Position) -> Option<String> {
    let only_on = |one: &Position, other: &Position| {
        one.queens().iter().copied().find(|&queen| !other.has_queen(queen))
    };
    if value == Some(true) {
        let (queens, size) = (after.queens().len(), after.size());
        (queens < size)
            .then(|| format!("this call says true with {queens} of {size} queens on the board."))
    } else if let Some(queen) = only_on(after, before) {
        Some(format!("this call returns without taking back its queen on {queen}."))
    } else {
        only_on(before, after).map(|queen| {
            format!("this call took away the queen on {queen}, which was not its own.")
        })
    }
}

fn recursive_functions(moves: &[Move]) -> HashSet<String> {
    let (mut recursive, mut stack) = (HashSet::new(), Vec::new());
    for next in moves {
        match &next.action {
            Action::Call(call) => {
                if stack.contains(&function(call)) {
                    recursive.insert(function(call).to_owned());
                }
                stack.push(function(call));
            }
            Action::Return(_) => drop(stack.pop()),
            _ => {}
        }
    }
    recursive
}

fn function(call: &str) -> &str {
    call.split_once('(').map_or(call, |(name, _)| name)
}

fn is_on(board: &Position, square: Square) -> bool {
    square.row.max(square.col) < board.size()
}
