//! Watch mode on a full screen: what each key does.

use std::sync::mpsc::Receiver;
use std::time::Duration;

use anyhow::Result;
use queens_checks::report::{Page, Tone};
use queens_checks::step::{Purpose, Step};

use super::event::Event;
use super::session::Session;
use super::view::{self, Scroll};
use crate::quiz::Quiz;
use crate::show::{self, Exit};
use crate::terminal::{Input, Key, Screen};
use crate::{console, hint};

/// The longest that a save or a verdict waits to be drawn.
const FRAME: Duration = Duration::from_millis(10);

/// What fills the middle of the screen.
enum Pane {
    Report,
    /// A hint or a message above the report, for as long as the report below it stays the same.
    Note {
        note: Page,
        below: Page,
    },
    List,
    Question(Quiz),
    /// The question that was just answered, and the reasoning.
    Reasoning(Quiz, Page),
}

struct Watch<'scope, 'env> {
    session: Session<'scope, 'env>,
    pane: Pane,
    scroll: Scroll,
    /// The digits just typed, which a step's number may go on from.
    digits: String,
}

pub fn run(session: Session, inbox: &Receiver<Event>) -> Result<()> {
    let mut screen = Screen::open()?;
    let mut watch =
        Watch { session, pane: Pane::Report, scroll: Scroll::default(), digits: String::new() };
    let mut has_changed = true;
    loop {
        for event in inbox.try_iter() {
            watch.take(event);
            has_changed = true;
        }
        if has_changed {
            let (page, keys) = (watch.page(), watch.keys());
            let size = screen.size();
            screen.draw(&view::screen(&watch.session, &page, &keys, &mut watch.scroll, size))?;
        }
        let input = screen.input(FRAME)?;
        has_changed = input.is_some();
        let is_in_quiz = matches!(watch.pane, Pane::Question(_) | Pane::Reasoning(..));
        match input {
            Some(Input::Interrupt) => return Ok(()),
            Some(Input::Key(Key::Char('q'))) if !is_in_quiz => return Ok(()),
            Some(Input::Key(key)) if watch.scroll.press(key) => {}
            Some(Input::Key(key)) if is_in_quiz => watch.press_in_quiz(key),
            Some(Input::Key(Key::Char('v'))) => {
                if watch.visualize(&mut screen) == Exit::Interrupted {
                    return Ok(());
                }
            }
            Some(Input::Key(key)) => watch.press(key)?,
            Some(Input::Resize) | None => {}
        }
    }
}

impl Watch<'_, '_> {
    fn take(&mut self, event: Event) {
        let (before, is_save) = (self.session.page(), matches!(event, Event::Saved(_)));
        self.session.take(event);
        let now = self.session.page();
        let is_outdated = match &self.pane {
            Pane::Report => now != before,
            Pane::Note { below, .. } => now != *below,
            Pane::List => is_save,
            Pane::Question(_) | Pane::Reasoning(..) => false,
        };
        if is_outdated {
            self.open(Pane::Report);
        }
    }

    fn open(&mut self, pane: Pane) {
        self.pane = pane;
        self.scroll = Scroll::default();
    }

    fn note(&mut self, note: Page) {
        self.open(Pane::Note { note, below: self.session.page() });
    }

    fn choose(&mut self, step: Option<&'static Step>) {
        self.session.choose(step);
        self.open(Pane::Report);
    }

    fn press(&mut self, key: Key) -> Result<()> {
        let (step, digits) = (self.session.shown(), std::mem::take(&mut self.digits));
        match key {
            Key::Char('h') => self.note(match self.session.status(step) {
                Some(status) => hint::next(self.session.workspace, status),
                None => console::paragraph(Tone::Prose, "A hint needs the step's verdict first."),
            }),
            Key::Char('l') if !matches!(self.pane, Pane::List) => self.open(Pane::List),
            Key::Char('l') | Key::Esc => self.open(Pane::Report),
            Key::Char('z') => self.open(Pane::Question(Quiz::new(step)?)),
            Key::Char('n') | Key::Enter => self.choose(None),
            Key::Char(digit) => {
                let mut numbers = [format!("{digits}{digit}"), digit.to_string()].into_iter();
                if let Some(step) =
                    numbers.find_map(|number| self.session.workspace.step_called(&number))
                {
                    self.digits = step.number.to_string();
                    self.choose(Some(step));
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn visualize(&mut self, screen: &mut Screen) -> Exit {
        let Some((step, given)) = self.session.failing_search() else { return Exit::Closed };
        show::play_mine(screen, self.session.workspace, step, given).unwrap_or_else(|error| {
            self.note(console::trouble("There is no replay to show.", &error));
            Exit::Closed
        })
    }

    fn press_in_quiz(&mut self, key: Key) {
        match (std::mem::replace(&mut self.pane, Pane::Report), key) {
            (_, Key::Char('q') | Key::Esc) => self.open(Pane::Report),
            (Pane::Question(mut quiz), Key::Char(letter)) => {
                self.pane = match (quiz.question(), quiz.answer(&letter.to_string())) {
                    (Some(mut page), Some(reasoning)) => {
                        page.gap();
                        page.append(reasoning);
                        self.scroll.press(Key::End);
                        Pane::Reasoning(quiz, page)
                    }
                    _ => Pane::Question(quiz),
                }
            }
            (Pane::Reasoning(quiz, _), Key::Enter | Key::Char('n')) => match quiz.question() {
                Some(_) => self.open(Pane::Question(quiz)),
                None => self.note(quiz.result()),
            },
            (pane, _) => self.pane = pane,
        }
    }

    fn page(&self) -> Page {
        match &self.pane {
            Pane::Report => {
                let mut parts =
                    [self.session.note().cloned().unwrap_or_default(), self.session.page()];
                // Good news comes before advice.
                parts.rotate_left(self.session.passes(self.session.shown()).into());
                let [mut page, below] = parts;
                page.gap();
                page.append(below);
                page
            }
            Pane::Note { note, below } => {
                let mut page = note.clone();
                page.gap();
                page.append(below.clone());
                page
            }
            Pane::List => self.session.list(),
            Pane::Question(quiz) => quiz.question().unwrap_or_default(),
            Pane::Reasoning(_, page) => page.clone(),
        }
    }

    /// The keys that do something now, each with what it does.
    fn keys(&self) -> Vec<(String, String)> {
        let key = |name: &str, meaning: &str| (name.to_owned(), meaning.to_owned());
        let session = &self.session;
        match &self.pane {
            Pane::Question(quiz) => {
                vec![key(&quiz.letters(), "answer"), key("q", "leave the quiz")]
            }
            Pane::Reasoning(..) => vec![key("Enter", "go on"), key("q", "leave the quiz")],
            Pane::List => {
                vec![key("a number", "show that step"), key("l", "back"), key("q", "quit")]
            }
            Pane::Report | Pane::Note { .. } => {
                let elsewhere = session.current().filter(|step| !session.is_shown(step));
                let next = elsewhere.map(|step| key("n", &format!("go to step {}", step.number)));
                let hint = (!session.passes(session.shown())).then(|| key("h", "hint"));
                let warm_up = queens_checks::steps::with_purpose(Purpose::WarmUp);
                let is_due = session.shown().purpose == Purpose::OneSolution
                    && !session.passes(session.shown())
                    && session.workspace.scheme().has(warm_up)
                    && !session.passes(warm_up);
                let next = next.or(is_due.then(|| key(&warm_up.number.to_string(), "warm-up")));
                let always = [key("l", "list"), key("z", "quiz"), key("q", "quit")];
                let replay = session.failing_search().map(|_| key("v", "see it run"));
                next.into_iter().chain(hint).chain(replay).chain(always).collect()
            }
        }
    }
}
