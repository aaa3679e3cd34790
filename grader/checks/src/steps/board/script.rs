//! A case for step 1: some moves on a new board, then one look at it.

use queens_runner::{Answer, Question};

use crate::board::{Position, Square};
use crate::drawing::Drawing;
use crate::judge::{AnyCase, Case, Wrong, any_cases};
use crate::steps::snippet;
use crate::verdict::Exhibit;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Edit {
    Place(Square),
    Remove(Square),
}

impl Edit {
    pub(super) fn square(self) -> Square {
        let (Edit::Place(square) | Edit::Remove(square)) = self;
        square
    }

    fn call(self) -> String {
        format!("{}{}", if let Edit::Place(_) = self { "place" } else { "remove" }, self.square())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Look {
    Size,
    /// `has_queen` on every square.
    HasQueen,
    Queens,
    /// `has_queen` on every square, with the last move made on a clone.
    BeforeCopyChanged,
    SquareAt(usize),
    /// `==` with another board, whose queens are placed in reading order.
    Equals(Other),
}

/// How the other board differs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Other {
    Same,
    Transposed,
    Larger,
}

impl Other {
    fn than(self, board: &Position) -> Position {
        match self {
            Other::Same => board.clone(),
            Other::Transposed => board.map(Square::transposed),
            Other::Larger => Position::new(board.size() + 1, board.queens().iter().copied()),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Script {
    pub(super) size: usize,
    pub(super) edits: Vec<Edit>,
    pub(super) look: Look,
}

impl Script {
    pub(super) fn new(size: usize, edits: impl IntoIterator<Item = Edit>, look: Look) -> Script {
        Script { size, edits: edits.into_iter().collect(), look }
    }

    /// The moves made on the board itself, and the one made on a clone.
    fn own_edits(&self) -> (&[Edit], &[Edit]) {
        self.edits.split_at(self.edits.len() - usize::from(self.look == Look::BeforeCopyChanged))
    }

    /// The squares that the look should give.
    pub(super) fn expected(&self) -> Position {
        if let Look::SquareAt(index) = self.look {
            return Position::new(self.size, Square::all(self.size).nth(index));
        }
        self.own_edits().0.iter().fold(Position::empty(self.size), |position, edit| match *edit {
            Edit::Place(square) => position.with(square),
            Edit::Remove(square) => position.without(square),
        })
    }

    fn in_words(&self, squares: &[Square]) -> String {
        match (self.look, squares) {
            (Look::SquareAt(_), [square]) => square.to_string(),
            (Look::Queens, _) => snippet::list(&squares[..squares.len().min(40)]),
            (_, []) => "false on every square".into(),
            (_, [square]) => format!("true on {square} alone"),
            _ => format!("true on these {} squares", squares.len()),
        }
    }
}

impl Case for Script {
    fn question(&self) -> Question {
        let call = match self.look {
            Look::SquareAt(index) => {
                return Question::new("square_at").number(self.size).number(index);
            }
            Look::Size => "size",
            Look::HasQueen => "has_queen",
            Look::Queens => "queens",
            Look::BeforeCopyChanged => "copy",
            Look::Equals(_) => "equals",
        };
        let question = Question::new(call).number(self.size).number(self.edits.len());
        let question = self.edits.iter().fold(question, |question, &edit| {
            let Square { row, col } = edit.square();
            question.number(matches!(edit, Edit::Place(_)).into()).number(row).number(col)
        });
        let Look::Equals(other) = self.look else { return question };
        let other = other.than(&self.expected());
        question.number(other.size()).pairs(other.queens())
    }

    fn assess(&self, answer: &Answer) -> Option<Result<(), Wrong>> {
        if self.look == Look::Size {
            let size = answer.read().index()?;
            return Some(if size == self.size {
                Ok(())
            } else {
                Err(Wrong::new("size", size.to_string()))
            });
        }
        if let Look::Equals(other) = self.look {
            let (said, board) = (answer.read().flag()?, self.expected());
            let wrong = Wrong::new(if said { "equal" } else { "unequal" }, said.to_string());
            return Some(if said == (other.than(&board) == board) { Ok(()) } else { Err(wrong) });
        }
        let (squares, expected) = (answer.read().pairs()?, self.expected());
        if squares == expected.queens() {
            return Some(Ok(()));
        }
        let seen = Position::new(self.size, squares.iter().copied());
        let symptom = match (seen.holds(&expected), expected.holds(&seen)) {
            (true, true) if squares.len() > seen.queens().len() => "repeated",
            (true, true) => "order",
            (true, false) => "extra",
            (false, true) => "missing",
            (false, false) => "moved",
        };
        let wrong = Wrong::new(symptom, self.in_words(&squares));
        let is_drawn = matches!(self.look, Look::HasQueen | Look::BeforeCopyChanged);
        Some(Err(if is_drawn { wrong.drawn(Drawing::plain(&seen)) } else { wrong }))
    }

    fn exhibit(&self) -> Exhibit {
        let (size, position) = (self.size, self.expected());
        let mut expected = self.in_words(position.queens());
        if let Look::SquareAt(index) = self.look {
            let call = format!("square_at({index}, {size})");
            let test = format!("assert_eq!({call}, {expected});");
            let given = Some(Drawing::marking(&Position::empty(size), position.queens()[0]));
            return Exhibit { call, given, expected, test };
        }
        let (own, on_clone) = self.own_edits();
        let mut calls: Vec<String> = own.iter().map(|edit| edit.call()).collect();
        calls.extend(on_clone.iter().map(|edit| format!("clone().{}", edit.call())));
        let queens = snippet::list(position.queens());
        let (last, assertion): (String, _) = match self.look {
            Look::Equals(other) => {
                let other = other.than(&position);
                expected = (other == position).to_string();
                let (size, queens) = (other.size(), snippet::list(other.queens()));
                let build = snippet::board(&other, false).replace("board", "other");
                let assert = if other == position { "assert_eq" } else { "assert_ne" };
                (
                    format!("== with a board of size {size} whose queens were placed as {queens}"),
                    format!("{build}{assert}!(board, other);"),
                )
            }
            Look::Size => {
                expected = size.to_string();
                ("size()".into(), format!("assert_eq!(board.size(), {size});"))
            }
            Look::Queens => ("queens()".into(), format!("assert_eq!(board.queens(), {queens});")),
            _ => (
                "has_queen on every square".into(),
                format!(
                    "for row in 0..{size} {{\n    for col in 0..{size} {{\n        \
                     let expected = {queens}.contains(&(row, col));\n        \
                     assert_eq!(board.has_queen(row, col), expected, \"at ({{row}}, {{col}})\");\n    \
                     }}\n}}"
                ),
            ),
        };
        let mutable = if own.is_empty() { "" } else { "mut " };
        let moves: String = calls.iter().map(|call| format!("board.{call};\n")).collect();
        let steps: String = calls.iter().map(|call| format!("{call}, ")).collect();
        Exhibit {
            call: format!("Board::new({size}), {steps}then {last}"),
            given: (!own.is_empty()).then(|| Drawing::plain(&position)),
            expected,
            test: format!("let {mutable}board = Board::new({size});\n{moves}{assertion}"),
        }
    }

    fn simpler(&self) -> Vec<AnyCase> {
        if matches!(self.look, Look::SquareAt(_) | Look::BeforeCopyChanged) {
            return Vec::new();
        }
        let reach =
            self.edits.iter().map(|edit| edit.square().row.max(edit.square().col) + 1).max();
        let smaller = (reach.unwrap_or(1)..self.size).map(|size| Script { size, ..self.clone() });
        let shorter = (0..self.edits.len()).map(|dropped| {
            let mut script = self.clone();
            script.edits.remove(dropped);
            script
        });
        any_cases(smaller.chain(shorter))
    }
}
