//! Plays a search's events on a board of our own. Any order that keeps the rules is right.

use std::collections::HashSet;
use std::fmt;

use queens_runner::Answer;

use crate::board::{Position, Square};
use crate::drawing::Drawing;
use crate::judge::Wrong;
use crate::search;
use crate::text::counted;

/// How many events are shown before the one at fault.
const CONTEXT: usize = 3;
/// The symptom of a broken rule that points to no one mistake. Any other is a mistake's id.
const UNNAMED: &str = "breaks a rule";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Event {
    Place(Square),
    TakeBack(Square),
    Solution,
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Event::Place(square) => write!(f, "Place{square}"),
            Event::TakeBack(square) => write!(f, "TakeBack{square}"),
            Event::Solution => write!(f, "Solution"),
        }
    }
}

pub(super) fn events(answer: &Answer) -> Option<Vec<Event>> {
    let (mut reader, mut events) = (answer.read(), Vec::new());
    while let Some(kind) = reader.index() {
        let square = reader.pair()?;
        events.push(*[Event::Place(square), Event::TakeBack(square), Event::Solution].get(kind)?);
    }
    Some(events)
}

/// The mistake that a symptom of a search on an empty board shows.
pub(super) fn mistake(symptom: &'static str) -> Option<&'static str> {
    (![UNNAMED, "panic", "crash"].contains(&symptom)).then_some(symptom)
}

/// Judges all the events of a search.
pub(super) fn whole(given: &Position, events: &[Event]) -> Result<(), Wrong> {
    let replay = Replay::of(given, events)?;
    let solutions = search::solutions(given);
    let missed = solutions.iter().find(|solution| !replay.reached.contains(solution));
    let id = match (events.last(), missed) {
        (None, Some(_)) => UNNAMED,
        _ if replay.owes_a_solution() => "solution-not-reported",
        (Some(Event::Solution), Some(_)) => "stops-at-first",
        (Some(Event::Place(_)), Some(_)) if replay.never_takes_back() => "ends-at-a-dead-end",
        (_, Some(_)) => "misses-some",
        _ if !replay.stack.is_empty() => "ends-with-queens",
        _ => return Ok(()),
    };
    let (what, drawn) = match missed {
        Some(missed) if id == "misses-some" => ("without passing this solution", missed),
        _ => ("with the board like this", &replay.board),
    };
    let summary = format!("None{}, {what}", after(events));
    Err(Wrong::new(id, summary).drawn(Drawing::plain(drawn)))
}

/// Judges the first events of a search on an empty board, of which `wanted` were asked for.
pub(super) fn beginning(size: usize, events: &[Event], wanted: usize) -> Result<(), Wrong> {
    Replay::of(&Position::empty(size), events)?;
    if events.len() < wanted {
        return Err(Wrong::new(UNNAMED, format!("None{}", after(events))));
    }
    Ok(())
}

/// The words that say how a moment was reached.
fn after(events: &[Event]) -> String {
    let shown = events[events.len().saturating_sub(CONTEXT)..].iter().map(Event::to_string);
    let shown = shown.collect::<Vec<_>>().join(", ");
    match events.len() {
        0 => " before any event".into(),
        1..=CONTEXT => format!(" after {shown}"),
        length => format!(" after {length} events (the last were {shown})"),
    }
}

struct Replay<'a> {
    events: &'a [Event],
    played: usize,
    board: Position,
    stack: Vec<Square>,
    reached: HashSet<Position>,
}

/// A symptom, and what is wrong with the event in words.
type Fault = (&'static str, String);

impl<'a> Replay<'a> {
    fn of(given: &Position, events: &'a [Event]) -> Result<Replay<'a>, Wrong> {
        let (board, reached) = (given.clone(), HashSet::from([given.clone()]));
        let mut replay = Replay { events, played: 0, board, stack: Vec::new(), reached };
        for &event in events {
            replay.play(event).map_err(|fault| replay.wrong(event, fault))?;
            replay.played += 1;
        }
        Ok(replay)
    }

    fn play(&mut self, event: Event) -> Result<(), Fault> {
        let (size, queens) = (self.board.size(), self.board.queens().len());
        match event {
            Event::Solution if queens < size => {
                Err(("solution-too-early", format!("the board holds {}", counted(queens, "queen"))))
            }
            Event::Solution if self.previous() == Some(Event::Solution) => {
                Err(("solution-again", "this solution was just reported".into()))
            }
            Event::Solution => Ok(()),
            _ if self.owes_a_solution() => {
                Err(("solution-not-reported", "the board is full, so Solution is due".into()))
            }
            Event::Place(square) => self.place(square),
            Event::TakeBack(square) => self.take_back(square),
        }
    }

    fn place(&mut self, square: Square) -> Result<(), Fault> {
        if square.row.max(square.col) >= self.board.size() {
            return Err((UNNAMED, "that square is off the board".into()));
        }
        if let Some(queen) = self.board.attacker(square) {
            // A search that places more queens than a solution holds must have lifted some.
            let first_solution = self.events.iter().position(|&event| event == Event::Solution);
            let has_moved =
                self.never_takes_back() && first_solution.is_some_and(|at| at > self.board.size());
            let symptom = if has_moved { "silent-take-back" } else { UNNAMED };
            let verb = if queen == square { "already stands there" } else { "attacks that square" };
            return Err((symptom, format!("the queen on {queen} {verb}")));
        }
        let next = self.board.with(square);
        if !self.reached.insert(next.clone()) {
            let is_at_once = self.previous() == Some(Event::TakeBack(square));
            let symptom = if is_at_once { "same-square-again" } else { "goes-round" };
            return Err((symptom, "the search has been in that position before".into()));
        }
        self.board = next;
        self.stack.push(square);
        Ok(())
    }

    fn take_back(&mut self, square: Square) -> Result<(), Fault> {
        let why = match self.stack.pop() {
            Some(last) if last == square => {
                self.board = self.board.without(square);
                return Ok(());
            }
            Some(last) => format!("the last queen placed is on {last}"),
            None => "the search has no queen of its own on the board".into(),
        };
        Err(("wrong-take-back", why))
    }

    fn wrong(&self, event: Event, (symptom, why): Fault) -> Wrong {
        let drawing = match event {
            Event::Place(square) if square.row.max(square.col) < self.board.size() => {
                Drawing::attack_on(&self.board, square)
            }
            Event::TakeBack(square) => Drawing::marking(&self.board, square),
            _ => Drawing::plain(&self.board),
        };
        let summary = format!("{event}{}, but {why}", after(&self.events[..self.played]));
        Wrong::new(symptom, summary).drawn(drawing)
    }

    fn previous(&self) -> Option<Event> {
        self.events[..self.played].last().copied()
    }

    fn owes_a_solution(&self) -> bool {
        self.board.queens().len() == self.board.size() && self.previous() != Some(Event::Solution)
    }

    fn never_takes_back(&self) -> bool {
        !self.events.iter().any(|event| matches!(event, Event::TakeBack(_)))
    }
}
