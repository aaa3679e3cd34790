//! A case for step 5: one call that gives a text.

use std::io;
use std::time::Duration;

use queens_runner::{Answer, Question};

use super::flaw;
use super::layout::{self, MATRIX, PICTURE, Symbols};
use crate::board::Position;
use crate::drawing::Drawing;
use crate::judge::{AnyCase, Case, Examiner, Finding, QUICK, Wrong, any_cases};
use crate::steps::puzzle::Task;
use crate::steps::snippet;
use crate::text::counted;
use crate::verdict::Exhibit;

const DIFF_LINES: usize = 24;
const DIFF_RUN: usize = 11;
/// Far more are compared than shown, so that where they are cut off makes no false difference.
const COMPARED_LINES: usize = 10 * DIFF_LINES;
const DIFF_COLUMNS: usize = 70;

#[derive(Clone, Debug)]
pub enum Printout {
    Matrix(Position),
    Picture(Position),
    One(usize),
    All(usize),
}

impl Printout {
    /// The symptom of a wrong text whose flaw has no name.
    pub const UNNAMED: &str = "different";

    fn function(&self) -> &'static str {
        match self {
            Printout::Matrix(_) => "matrix",
            Printout::Picture(_) => "picture",
            Printout::One(_) => "one_solution_text",
            Printout::All(_) => "all_solutions_text",
        }
    }

    fn size(&self) -> usize {
        match self {
            Printout::Matrix(board) | Printout::Picture(board) => board.size(),
            Printout::One(size) | Printout::All(size) => *size,
        }
    }

    fn symbols(&self) -> Symbols {
        if let Printout::Picture(_) = self { PICTURE } else { MATRIX }
    }

    /// The right boards, as text, chosen and ordered to be as near to `shown` as they can be.
    fn right_boards(&self, shown: &[String]) -> Vec<String> {
        let mut boards = match self {
            Printout::Matrix(board) | Printout::Picture(board) => {
                vec![layout::write(board, self.symbols())]
            }
            Printout::One(size) | Printout::All(size) => layout::all_matrices(*size),
        };
        boards.reverse();
        boards.sort_by_cached_key(|board| {
            shown.iter().position(|other| other == board).unwrap_or(usize::MAX)
        });
        if let Printout::One(_) = self {
            boards.truncate(1);
        }
        boards
    }

    /// Holds a text to the format. `found` are its boards, if the caller can read them better.
    pub fn assess_text(&self, text: &str, found: Option<&[Position]>) -> Result<(), Wrong> {
        let tidy =
            if text.starts_with(self.symbols()) { layout::forgive(text) } else { text.into() };
        if tidy == self.right_text(&layout::split(&tidy)) {
            return Ok(());
        }
        let reading = flaw::Reading::of(text, self.size(), self.symbols());
        let written =
            |boards: &[Position]| boards.iter().map(|it| layout::write(it, MATRIX)).collect();
        let right = self.right_text(&found.map_or_else(|| reading.boards(), written));
        let given = match self {
            Printout::Matrix(board) | Printout::Picture(board) => Some(board),
            _ => None,
        };
        let flaw = reading.flaw(&self.right_boards(&reading.boards()), given);
        let summary = if text.is_empty() { "an empty text" } else { "a different text" };
        let mut wrong = Wrong::new(flaw.unwrap_or(Printout::UNNAMED), summary);
        wrong.got.diff = Some(diff(&right, &reading.without_forgiven_spaces()));
        Err(wrong)
    }

    fn right_text(&self, shown: &[String]) -> String {
        let boards = self.right_boards(shown);
        if boards.is_empty() { layout::NO_SOLUTION.into() } else { boards.join("\n") }
    }
}

impl Case for Printout {
    fn on_board(&self, board: &Position) -> Result<Vec<AnyCase>, String> {
        Ok(any_cases([Printout::Matrix(board.clone()), Printout::Picture(board.clone())]))
    }

    fn question(&self) -> Question {
        match self {
            Printout::Matrix(board) | Printout::Picture(board) => board.question(self.function()),
            Printout::One(size) | Printout::All(size) => {
                Question::new(self.function()).number(*size)
            }
        }
    }

    fn limit(&self) -> Duration {
        match *self {
            // One solution may be the first of them all.
            Printout::One(size) | Printout::All(size) => Task::All.limit(size, size),
            _ => QUICK,
        }
    }

    fn assess(&self, answer: &Answer) -> Option<Result<(), Wrong>> {
        Some(self.assess_text(&answer.read().text()?, None))
    }

    fn exhibit(&self) -> Exhibit {
        let (function, right) = (self.function(), self.right_text(&[]));
        if let Printout::Matrix(board) | Printout::Picture(board) = self {
            return Exhibit {
                call: format!("{function}(&board) {}", snippet::on(board)),
                given: Some(Drawing::plain(board)),
                expected: "that board, with one space between cells and a newline after each row"
                    .into(),
                test: format!(
                    "{}assert_eq!(tidy(&{function}(&board)), {right:?});",
                    snippet::board(board, false)
                ),
            };
        }
        let call = format!("{function}({})", self.size());
        let count = layout::all_matrices(self.size()).len();
        let (expected, test) = match self {
            _ if count == 0 => (format!("{right:?}"), format!("assert_eq!({call}, {right:?});")),
            Printout::One(size) => (
                "the matrix of any one solution".into(),
                format!(
                    "let mut board = Board::new({size});\nstep3_one_solution::solve(&mut board);\n\
                     assert_eq!(tidy(&{call}), tidy(&matrix(&board)));"
                ),
            ),
            _ => (
                format!(
                    "the matrices of {}, in any order, with an empty line between them",
                    counted(count, "solution")
                ),
                format!(
                    "let text = tidy(&{call});\n\
                     let solutions = step4_all_solutions::all_solutions(&Board::new({}));\n\
                     let matrices: Vec<String> = solutions.iter().map(|b| tidy(&matrix(b))).collect();\n\
                     assert_eq!(text, matrices.join(\"\\n\"));",
                    self.size()
                ),
            ),
        };
        Exhibit { call, given: None, expected, test }
    }

    /// The checks begin with the smallest boards that show a layout.
    fn simpler(&self) -> Vec<AnyCase> {
        Vec::new()
    }
}

pub(super) fn diagnose(failed: &Printout, examiner: &mut Examiner) -> io::Result<Option<Finding>> {
    if examiner.has_hung() {
        return Ok(None);
    }
    let flaw = examiner.alone(failed)?.wrong.map(|wrong| wrong.symptom);
    Ok(flaw
        .filter(|&id| id != Printout::UNNAMED)
        .map(|id| Finding::new(id, failed).detailed(failed.function())))
}

/// The two texts from a little before they part, each line quoted so that white space shows.
fn diff(expected: &str, got: &str) -> String {
    let lines = |text| str::split_inclusive(text, '\n');
    let same = lines(expected).zip(lines(got)).take_while(|(one, other)| one == other).count();
    let excerpt = |text| {
        let shown = lines(text).skip(same.saturating_sub(4)).take(COMPARED_LINES);
        let quoted =
            shown.map(|line| format!("{:?}", line.chars().take(DIFF_COLUMNS).collect::<String>()));
        quoted.collect::<Vec<_>>()
    };
    let (expected, got) = (excerpt(expected), excerpt(got));
    let changes =
        Vec::from_iter(diff::slice(&expected, &got).into_iter().map(|change| match change {
            diff::Result::Both(line, _) => (' ', line),
            diff::Result::Left(line) => ('<', line),
            diff::Result::Right(line) => ('>', line),
        }));
    let signed = changes.chunk_by(|one, next| one.0 == next.0).flat_map(|lines| {
        // A long change is cut short, so that the other side of it shows too.
        let more = (lines.len() > DIFF_RUN).then(|| format!("\n{}...", lines[0].0));
        lines.iter().take(DIFF_RUN).map(|(sign, line)| format!("\n{sign}{line}")).chain(more)
    });
    let heading = "Lines with < are expected, lines with > are yours, and \\n is a newline:";
    [heading.into()].into_iter().chain(signed.take(DIFF_LINES)).collect()
}
