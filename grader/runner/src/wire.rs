//! The runner's side of the wire. A question or an answer is one line: a word, then numbers.
//!
//! The child can write anything to the channel, so nothing read here is trusted.

use std::fmt::Write as _;
use std::time::Duration;

use crate::location::Location;

/// A call for the glue to make, with its arguments.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    call: &'static str,
    variant: usize,
    fuel: usize,
    numbers: Vec<usize>,
}

impl Question {
    pub fn new(call: &'static str) -> Question {
        Question { call, variant: 0, fuel: 0, numbers: Vec::new() }
    }

    pub fn number(mut self, number: usize) -> Question {
        self.numbers.push(number);
        self
    }

    /// For one variant of the code, which may call `queens_probe::variant::tick` so many times.
    pub fn for_variant(self, variant: usize, fuel: usize) -> Question {
        Question { variant, fuel, ..self }
    }

    /// A count, then that many pairs.
    pub fn pairs(mut self, pairs: &[impl Copy + Into<(usize, usize)>]) -> Question {
        self.numbers.push(pairs.len());
        self.numbers.extend(pairs.iter().flat_map(|&pair| <[usize; 2]>::from(pair.into())));
        self
    }

    pub(crate) fn write_line(&self, glue: usize, text: &mut String) {
        let _ = write!(text, "{} {glue} {} {}", self.call, self.variant, self.fuel);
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

    pub fn pair<T: From<(usize, usize)>>(&mut self) -> Option<T> {
        Some((self.index()?, self.index()?).into())
    }

    /// A count, then that many items.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        (0..self.number()?).map(|_| item(self)).collect()
    }

    pub fn pairs<T: From<(usize, usize)>>(&mut self) -> Option<Vec<T>> {
        self.list(Self::pair)
    }

    pub fn text(&mut self) -> Option<String> {
        String::from_utf8(self.list(|reader| reader.number()?.try_into().ok())?).ok()
    }
}

/// A panic in the child.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Panic {
    pub location: Location,
    pub message: String,
    backtrace: String,
}

impl Panic {
    /// Whether this is a `todo!()` that has yet to be replaced.
    pub fn is_todo(&self) -> bool {
        self.message.starts_with("not yet implemented")
    }

    /// The innermost line below `folder` that was running, if a backtrace was asked for.
    pub fn innermost_in(&self, folder: &str) -> Option<Location> {
        self.backtrace.replace('\\', "/").lines().find_map(|frame| {
            let mut pieces = frame[frame.find(folder)?..].split(':');
            Some(Location::new(pieces.next()?, pieces.next()?.parse().ok()?))
        })
    }
}

/// Something that the probe refused a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forbidden {
    Process,
    TooManyThreads,
}

/// A line from the child.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    Ready,
    /// The CPU time of the call whose reply follows.
    Spent(Duration),
    Refused(Forbidden),
    /// There are so many threads that a new one's starter waits for it to end.
    Crowded,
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
            "spent" => Some(Message::Spent(Duration::from_micros(numbers.read().number()?))),
            "process" => Some(Message::Refused(Forbidden::Process)),
            "threads" => Some(Message::Refused(Forbidden::TooManyThreads)),
            "crowded" => Some(Message::Crowded),
            "answer" => Some(Message::Answer(numbers)),
            "panic" => {
                let mut reader = numbers.read();
                let location = Location::new(&reader.text()?, reader.index()?);
                let (message, backtrace) = (reader.text()?, reader.text()?);
                Some(Message::Panic(Panic { location, message, backtrace }))
            }
            _ => None,
        }
    }
}
