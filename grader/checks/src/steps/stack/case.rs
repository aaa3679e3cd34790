//! A case for step 7: the threatened squares of a board, or the events of a search.

use std::time::Duration;

use queens_runner::{Answer, Question};

use super::{replay, threats};
use crate::board::Position;
use crate::drawing::Drawing;
use crate::judge::{AnyCase, Case, QUICK, Wrong, any_cases};
use crate::search;
use crate::steps::puzzle::Task;
use crate::steps::snippet;
use crate::text::counted;
use crate::verdict::Exhibit;

/// No search of this size ends, and one that goes row by row meets no solution for minutes.
const ENDLESS_SIZE: usize = 30;
const FIRST_EVENTS: usize = 30;
/// With more, a right search could pass [`too_many_events`].
const MOST_OPEN_ROWS: usize = 8;
/// There are this many ways to put any number of queens safely on a board of size 8.
const POSITIONS_OF_EIGHT: usize = 118_969;

#[derive(Clone, Debug)]
pub(super) enum StackCase {
    Threatened(Position),
    /// A whole search around these queens.
    Search(Position),
    /// The first events of a search that is too large to finish.
    Begin,
}

fn open_rows(given: &Position) -> usize {
    given.size() - given.queens().len()
}

/// More events than any order of search has room for, since it reaches no position twice.
fn too_many_events(given: &Position) -> usize {
    let open = open_rows(given);
    3 * (open + 1).pow(open as u32).min(POSITIONS_OF_EIGHT)
}

impl Case for StackCase {
    fn on_board(&self, board: &Position) -> Result<Vec<AnyCase>, String> {
        Task::All.admits(board)?;
        match open_rows(board) {
            ..=MOST_OPEN_ROWS => Ok(any_cases([StackCase::Search(board.clone())])),
            _ => Err(format!(
                "this step's boards may have {MOST_OPEN_ROWS} rows to fill at most. Give more queens"
            )),
        }
    }

    fn question(&self) -> Question {
        let search = |given: &Position, events| given.question("search").number(events);
        match self {
            StackCase::Threatened(board) => board.question("threatened"),
            StackCase::Search(given) => search(given, too_many_events(given)),
            StackCase::Begin => search(&Position::empty(ENDLESS_SIZE), FIRST_EVENTS),
        }
    }

    fn limit(&self) -> Duration {
        match self {
            StackCase::Threatened(_) => QUICK,
            StackCase::Search(given) => Task::All.limit(given.size(), open_rows(given)),
            StackCase::Begin => 10 * QUICK,
        }
    }

    fn assess(&self, answer: &Answer) -> Option<Result<(), Wrong>> {
        Some(match self {
            StackCase::Threatened(board) => threats::assess(board, &answer.read().pairs()?),
            StackCase::Search(given) => replay::whole(given, &replay::events(answer)?),
            StackCase::Begin => {
                replay::beginning(ENDLESS_SIZE, &replay::events(answer)?, FIRST_EVENTS)
            }
        })
    }

    fn exhibit(&self) -> Exhibit {
        match self {
            StackCase::Threatened(board) => threats::exhibit(board),
            StackCase::Search(given) => {
                let count = search::solutions(given).len();
                let solutions = counted(count, "solution");
                Exhibit {
                    call: format!("Search::new(&board) {}, to its end", snippet::on(given)),
                    given: (!given.queens().is_empty()).then(|| Drawing::plain(given)),
                    expected: format!("events that keep the rules, and pass {solutions}"),
                    test: format!(
                        "{}assert_eq!(replay(&board), {count});",
                        snippet::board(given, false)
                    ),
                }
            }
            StackCase::Begin => {
                let call = format!("Search::new(&Board::new({ENDLESS_SIZE})).take({FIRST_EVENTS})");
                Exhibit {
                    test: format!("assert_eq!({call}.count(), {FIRST_EVENTS});"),
                    call,
                    given: None,
                    expected: format!("the first {FIRST_EVENTS} events, at once"),
                }
            }
        }
    }

    fn simpler(&self) -> Vec<AnyCase> {
        let fewer = |board: &Position| -> Vec<Position> {
            board.queens().iter().map(|&queen| board.without(queen)).collect()
        };
        match self {
            StackCase::Threatened(board) => {
                any_cases(fewer(board).into_iter().map(StackCase::Threatened))
            }
            StackCase::Search(given) => {
                // A large board with fewer queens is a harder one.
                let fewer = if given.size() <= 6 { fewer(given) } else { Vec::new() };
                let smaller = (4..given.size().min(7)).map(Position::empty);
                any_cases(smaller.chain(fewer).map(StackCase::Search))
            }
            StackCase::Begin => Vec::new(),
        }
    }
}
