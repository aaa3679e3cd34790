//! Finds the first move that breaks a rule.
//!
//! Right solvers do surprising things, such as filling a board first and checking it afterwards.
//! So a solver's own moves are held to these rules only when its result is wrong.

use std::collections::{HashMap, HashSet};

use queens_checks::board::{Position, Square, listed};
use queens_checks::step::Purpose;
use queens_checks::steps;

use super::moves::Action;
use super::scene::Scene;
use super::script::Script;
use super::words::attack;

/// How the fault of a move that breaks a rule begins.
pub const MISTAKE: &str = "Mistake: ";
pub const GIVES_UP: &str = "this call gives up";

/// What is wrong, and the queen that it is about if the move has no square of its own.
type Fault = (String, Option<Square>);

/// What a replay's moves are held to.
pub struct Rules<'a> {
    pub given: &'a Position,
    /// Whether the solver should stop at its first solution.
    pub wants_one: bool,
    pub result_is_wrong: bool,
    /// A solution that the search should have reached, and did not.
    pub missed: Option<Position>,
}

impl Rules<'_> {
    /// Marks the first move that breaks a rule.
    pub fn flag_first(&self, script: &mut Script) {
        let calls = recursive_calls(script, self.given);
        let last_chance = self.missed.as_ref().and_then(|missed| last_chance(&calls, missed));
        let nearest = self.nearest_to_missed(script);
        let (mut scene, mut refused) = (Scene::start(self.given), Vec::new());
        for (index, next) in script.moves.iter_mut().enumerate() {
            let board = &scene.position;
            let fault = match next.action {
                _ if !self.result_is_wrong => None,
                Action::Return(value) => calls
                    .get(&index)
                    .and_then(|before| bad_return(value, before, board))
                    .or_else(|| {
                        self.stalls(&refused, board).filter(|_| {
                            value != Some(true) && nearest == Some(board.queens().len())
                        })
                    })
                    .or_else(|| {
                        self.gives_up(board)
                            .filter(|_| last_chance == Some(index))
                            .map(|words| (words, None))
                    }),
                Action::Refuse(square) if scene.last.action == Action::Place(square) => Some((
                    format!(
                        "is_safe is asked about {square} after the queen is put there, so it sees that very queen. Ask first, and then place."
                    ),
                    None,
                )),
                _ => self.bad_move(&next.action, board).map(|words| (words, None)),
            };
            if let Some((words, culprit)) =
                fault.or_else(|| wrong_answer(&next.action, board).map(|words| (words, None)))
            {
                (next.fault, next.culprit) = (Some(format!("{MISTAKE}{words}").into()), culprit);
                return;
            }
            match next.action {
                Action::Refuse(square) => refused.push(square),
                _ => refused.clear(),
            }
            scene.apply(next.clone());
        }
    }

    /// The most queens of the missed solution that the board ever held, with no other.
    fn nearest_to_missed(&self, script: &Script) -> Option<usize> {
        let (missed, mut scene) = (self.missed.as_ref()?, Scene::start(self.given));
        let counts = script.moves.iter().filter_map(|next| {
            scene.apply(next.clone());
            missed.holds(&scene.position).then(|| scene.position.queens().len())
        });
        counts.max()
    }

    /// For a call that ends once it has been `refused` each square of a line with a given queen in it.
    fn stalls(&self, refused: &[Square], board: &Position) -> Option<Fault> {
        self.missed
            .as_ref()
            .filter(|missed| missed.holds(board) && refused.len() == board.size())?;
        self.given.queens().iter().find_map(|&queen| {
            let row = refused.iter().all(|it| it.row == queen.row).then(|| format!("row {}", queen.row));
            let line = row.or(refused.iter().all(|it| it.col == queen.col).then(|| format!("column {}", queen.col)))?;
            let words = format!("this call takes {line} for a dead end. But the given queen on {queen} is in it, so it is done already.");
            Some((words, Some(queen)))
        })
    }

    fn gives_up(&self, board: &Position) -> Option<String> {
        let missing = self.missed.as_ref()?.queens().iter().filter(|&&q| !board.has_queen(q));
        Some(format!("{GIVES_UP}, yet adding {} makes a solution.", listed(missing)))
    }

    fn bad_move(&self, action: &Action, board: &Position) -> Option<String> {
        let square = action.square()?;
        if !is_on(board, square) {
            let last = board.size() - 1;
            return Some(format!(
                "{square} is off the board: rows and columns go from 0 to {last}."
            ));
        }
        match action {
            Action::Place(_) => board
                .attacker(square)
                .map(|queen| format!("no queen may go on {square}: {}.", attack(queen, square))),
            Action::TakeBack(_) if self.given.has_queen(square) => {
                Some(format!("the queen on {square} was given, so it must stay."))
            }
            Action::TakeBack(_) if !board.has_queen(square) => {
                Some(format!("there is no queen on {square} to take back."))
            }
            Action::TakeBack(_) if self.wants_one && board.is_solution() => {
                Some("the board held a solution, and this move takes it apart.".into())
            }
            _ => None,
        }
    }
}

fn wrong_answer(action: &Action, board: &Position) -> Option<String> {
    let step = steps::with_purpose(Purpose::IsSafe).number;
    match *action {
        Action::Approve(square) => board.attacker(square).map(|queen| {
            format!("{square} is not safe: {}. Look at step {step}.", attack(queen, square))
        }),
        Action::Refuse(square) if is_on(board, square) && board.attacker(square).is_none() => {
            Some(format!("no queen attacks {square}, yet is_safe said false. Look at step {step}."))
        }
        _ => None,
    }
}

/// What is wrong with the board that a recursive call leaves to its caller.
fn bad_return(value: Option<bool>, before: &Position, after: &Position) -> Option<Fault> {
    let only_on = |one: &Position, other: &Position| {
        one.queens().iter().copied().find(|&queen| !other.has_queen(queen))
    };
    if value == Some(true) {
        let (queens, size) = (after.queens().len(), after.size());
        (queens < size).then(|| {
            (format!("this call says true with {queens} of {size} queens on the board."), None)
        })
    } else if let Some(queen) = only_on(after, before) {
        Some((format!("this call returns without taking back its queen on {queen}."), Some(queen)))
    } else {
        only_on(before, after).map(|queen| {
            (
                format!("this call took away the queen on {queen}, which was not its own."),
                Some(queen),
            )
        })
    }
}

/// The calls of recursive functions that borrow the board: the move on which each returns, and the
/// board that it began with.
fn recursive_calls(script: &Script, given: &Position) -> HashMap<usize, Position> {
    let (mut recursive, mut stack, mut calls) = (HashSet::new(), Vec::new(), Vec::new());
    let mut scene = Scene::start(given);
    for (index, next) in script.moves.iter().enumerate() {
        match &next.action {
            Action::Call(call) => {
                let name = function(call);
                recursive.extend(stack.iter().any(|&(outer, _)| outer == name).then_some(name));
                stack.push((name, scene.position.clone()));
            }
            Action::Return(_) => calls.extend(stack.pop().map(|call| (index, call))),
            _ => {}
        }
        scene.apply(next.clone());
    }
    calls.retain(|(index, (name, _))| {
        recursive.contains(name) && script.lent_returns.contains(index)
    });
    calls.into_iter().map(|(index, (_, board))| (index, board)).collect()
}

/// The last return of a call that was as near to the missed solution as the search ever came.
fn last_chance(calls: &HashMap<usize, Position>, missed: &Position) -> Option<usize> {
    let on_the_way = calls.iter().filter(|(_, board)| missed.holds(board));
    on_the_way.max_by_key(|&(index, board)| (board.queens().len(), index)).map(|(&index, _)| index)
}

fn function(call: &str) -> &str {
    call.split_once('(').map_or(call, |(name, _)| name)
}

fn is_on(board: &Position, square: Square) -> bool {
    square.row.max(square.col) < board.size()
}
