//! The judge's side of the wire. A question or an answer is one line: a word, then numbers.
//!
//! Student code can write anything to the channel, so nothing read here is trusted.

use std::fmt::Write as _;

use crate::board::{Position, Square};
use crate::verdict::Place;

/// A call for a step's glue to make, with its arguments.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    call: &'static str,
    numbers: Vec<usize>,
}

impl Question {
    pub fn new(call: &'static str) -> Question {
        Question { call, numbers: Vec::new() }
    }

    pub fn number(mut self, number: usize) -> Question {
        self.numbers.push(number);
        self
    }

    pub fn squares(mut self, squares: &[Square]) -> Question {
        self.numbers.push(squares.len());
        self.numbers.extend(squares.iter().flat_map(|square| [square.row, square.col]));
        self
    }

    pub fn position(self, position: &Position) -> Question {
        self.number(position.size()).squares(position.queens())
    }

    pub(super) fn write_line(&self, step: u8, text: &mut String) {
        let _ = write!(text, "{} {step}", self.call);
        for number in &self.numbers {
            let _ = write!(text, " {number}");
        }
        text.push('\n');
    }
}

/// What a call gave back. Each reading method yields `None` where the numbers do not fit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer(Vec<u64>);

impl Answer {
    pub fn read(&self) -> Reader<'_> {
        Reader(&self.0)
    }
}

/// Reads an answer from the front.
pub struct Reader<'a>(&'a [u64]);

impl Reader<'_> {
    pub fn number(&mut self) -> Option<u64> {
        self.0.split_off_first().copied()
    }

    pub fn index(&mut self) -> Option<usize> {
        self.number()?.try_into().ok()
    }

    pub fn flag(&mut self) -> Option<bool> {
        self.number().map(|number| number != 0)
    }

    pub fn square(&mut self) -> Option<Square> {
        Some(Square::new(self.index()?, self.index()?))
    }

    /// A count, then that many items.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        (0..self.number()?).map(|_| item(self)).collect()
    }

    pub fn squares(&mut self) -> Option<Vec<Square>> {
        self.list(Self::square)
    }

    pub fn position(&mut self) -> Option<Position> {
        Some(Position::new(self.index()?, self.squares()?))
    }

    pub fn text(&mut self) -> Option<String> {
        String::from_utf8(self.list(|reader| reader.number()?.try_into().ok())?).ok()
    }
}

/// A panic in the child.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Panic {
    pub place: Place,
    pub message: String,
    pub(super) backtrace: String,
}

impl Panic {
    /// Whether this is a `todo!()` that the student has yet to replace.
    pub fn is_todo(&self) -> bool {
        self.message.starts_with("not yet implemented")
    }
}

/// A line from the child.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    Ready,
    Answer(Answer),
    Panic(Panic),
}

impl Message {
    pub fn parse(line: &[u8]) -> Option<Message> {
        let mut words = str::from_utf8(line).ok()?.split_ascii_whitespace();
        let kind = words.next()?;
        let numbers = Answer(words.map(|word| word.parse().ok()).collect::<Option<_>>()?);
        match kind {
            "ready" => Some(Message::Ready),
            "answer" => Some(Message::Answer(numbers)),
            "panic" => {
                let mut reader = numbers.read();
                let place =
                    Place { file: reader.text()?.replace('\\', "/"), line: reader.index()? };
                let (message, backtrace) = (reader.text()?, reader.text()?);
                Some(Message::Panic(Panic { place, message, backtrace }))
            }
            _ => None,
        }
    }
}
