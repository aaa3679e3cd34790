//! A case for a solver: a board to complete, in one way or in every way.

use std::time::Duration;

use queens_runner::{Answer, Question};

use crate::board::Position;
use crate::drawing::Drawing;
use crate::judge::{AnyCase, Case, QUICK, Wrong, any_cases};
use crate::step::{Purpose, Step};
use crate::steps::snippet;
use crate::text::counted;
use crate::verdict::Exhibit;
use crate::{assess, search};

/// Room for all the solutions of size 10, which take 348,150 tries.
const MOST_TRIES: u64 = 400_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::steps) enum Task {
    One,
    All,
}

impl Task {
    pub fn on(self, boards: Vec<Position>) -> Vec<Puzzle> {
        boards.into_iter().map(|given| Puzzle { task: self, given }).collect()
    }

    /// Refuses a board that no solver is promised, or that a plain search takes too long over.
    pub fn admits(self, given: &Position) -> Result<(), String> {
        if let Some((attacker, victim)) = given.clash() {
            return Err(format!("the queens on {attacker} and {victim} attack each other"));
        }
        match search::tries(given, self == Task::One, MOST_TRIES) {
            ..=MOST_TRIES => Ok(()),
            _ => Err(format!(
                "the reference's search of this board tries over {MOST_TRIES} squares, and cannot \
                 finish in time. Take a smaller size, or give more queens"
            )),
        }
    }

    /// The CPU time for a board with this many rows still to fill. docs/reference/judging.md says
    /// how these were measured.
    pub fn limit(self, size: usize, open_rows: usize) -> Duration {
        Duration::from_millis(match (self, size, open_rows) {
            (_, ..=5, _) => return QUICK,
            (_, 6, _) => 300,
            (_, 7..=8, ..=6) => 500,
            (_, _, ..=6) => 1000,
            (Task::One, _, 7) => 300,
            (Task::All, _, 7) => 1200,
            (Task::One, ..) => 1300,
            (Task::All, ..) => 9000,
        })
    }
}

#[derive(Clone, Debug)]
pub(in crate::steps) struct Puzzle {
    pub(super) task: Task,
    pub(super) given: Position,
}

/// The case that puts this board to a solver. No other step has one.
pub fn solver_case(step: &Step, given: &Position) -> Option<impl Case + use<>> {
    let task = match step.purpose {
        Purpose::OneSolution => Task::One,
        Purpose::AllSolutions => Task::All,
        _ => return None,
    };
    Some(Puzzle { task, given: given.clone() })
}

/// What a solver gave back, in one shape for both steps.
pub(super) struct Attempt {
    /// The boards that it calls solutions.
    pub boards: Vec<Position>,
    /// The board that `solve` left behind when it said `false`.
    pub left: Option<Position>,
}

impl Puzzle {
    pub(super) fn attempt(&self, answer: &Answer) -> Option<Attempt> {
        let mut reader = answer.read();
        Some(match self.task {
            Task::All => Attempt { boards: reader.list(Position::read)?, left: None },
            Task::One => match (reader.flag()?, Position::read(&mut reader)?) {
                (true, board) => Attempt { boards: vec![board], left: None },
                (false, board) => Attempt { boards: Vec::new(), left: Some(board) },
            },
        })
    }
}

impl Case for Puzzle {
    fn on_board(&self, board: &Position) -> Result<Vec<AnyCase>, String> {
        self.task.admits(board).map(|()| any_cases(self.task.on(vec![board.clone()])))
    }

    fn question(&self) -> Question {
        self.given.question("solve")
    }

    fn limit(&self) -> Duration {
        self.task.limit(self.given.size(), self.given.size() - self.given.queens().len())
    }

    fn assess(&self, answer: &Answer) -> Option<Result<(), Wrong>> {
        let (given, Attempt { boards, left }) = (&self.given, self.attempt(answer)?);
        Some(match (left, self.task) {
            (Some(left), _) => assess_refusal(given, &left),
            (None, Task::One) => assess::solution(given, &boards[0], "true, with a board"),
            (None, Task::All) => {
                let opening = format!("{}, among them one", counted(boards.len(), "board"));
                let each = boards.iter().try_for_each(|it| assess::solution(given, it, &opening));
                each.and_then(|()| assess::each_once(given, &boards))
            }
        })
    }

    fn exhibit(&self) -> Exhibit {
        let given = &self.given;
        let (size, is_empty) = (given.size(), given.queens().is_empty());
        let (call, expected, assertions) = match self.task {
            Task::All => {
                let count = search::solutions(given).len();
                let mut test = format!(
                    "let solutions = all_solutions(&board);\nassert_eq!(solutions.len(), {count});"
                );
                if count > 0 {
                    test += &format!(
                        "\nfor board in &solutions {{\n    \
                         assert_eq!(solutions.iter().filter(|&other| other == board).count(), 1);\n    \
                         {}\n}}",
                        is_solved(given).replace('\n', "\n    ")
                    );
                }
                ("all_solutions(&board)", counted(count, "solution"), test)
            }
            Task::One if search::first_solution(given).is_some() => {
                let keeping = if is_empty { "" } else { ", the given ones among them," };
                let queens = counted(size, "queen");
                let expected =
                    format!("true, with {queens} on the board{keeping} and none attacked");
                (
                    "solve(&mut board)",
                    expected,
                    format!("assert!(solve(&mut board));\n{}", is_solved(given)),
                )
            }
            Task::One => {
                let queens = snippet::list(given.queens());
                let test =
                    format!("assert!(!solve(&mut board));\nassert_eq!(board.queens(), {queens});");
                (
                    "solve(&mut board)",
                    "false, with the board as it was: it has no solution".into(),
                    test,
                )
            }
        };
        Exhibit {
            call: format!("{call} {}", snippet::on(given)),
            given: Some(Drawing::plain(given)),
            expected,
            test: snippet::board(given, self.task == Task::One) + &assertions,
        }
    }

    fn simpler(&self) -> Vec<AnyCase> {
        let (size, queens) = (self.given.size(), self.given.queens());
        // Size 1 shows a beginner nothing, and a large board with fewer queens is a harder one.
        let largest = if queens.is_empty() { size } else { size.min(7) };
        let mut boards: Vec<Position> = (2..largest).map(Position::empty).collect();
        if size <= 6 {
            boards.extend(queens.iter().map(|&queen| self.given.without(queen)));
        }
        // A solvable board and a hopeless one fail in different ways.
        let is_solvable = |board: &Position| search::first_solution(board).is_some();
        boards.retain(|board| is_solvable(board) == is_solvable(&self.given));
        any_cases(self.task.on(boards))
    }
}

fn assess_refusal(given: &Position, left: &Position) -> Result<(), Wrong> {
    if left != given {
        let symptom = match left.holds(given) {
            true if left.is_solution() => "solved",
            true => "leftovers",
            false => "given lost",
        };
        let drawing = Drawing::plain(&Position::new(given.size(), left.queens().iter().copied()));
        return Err(Wrong::new(symptom, "false, with the board left like this").drawn(drawing));
    }
    match search::first_solution(given) {
        Some(solution) => {
            Err(Wrong::new("none found", "false, but a solution exists. Here is one of ours:")
                .drawn(Drawing::plain(&solution)))
        }
        None => Ok(()),
    }
}

/// Assertions that `board` is a solution which holds the given queens.
fn is_solved(given: &Position) -> String {
    let kept: String =
        given.queens().iter().map(|q| format!("assert!(board.has_queen{q});\n")).collect();
    format!(
        "{kept}assert_eq!(board.queens().len(), {});\n\
         for (row, col) in board.queens() {{\n    \
         let mut others = board.clone();\n    \
         others.remove(row, col);\n    \
         assert!(step2_is_safe::is_safe(&others, row, col));\n}}",
        given.size()
    )
}
