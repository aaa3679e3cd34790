//! Watch mode without a full screen: each verdict is printed, and keys are followed by Enter.

use std::sync::mpsc::{Receiver, Sender};
use std::{io, thread};

use queens_checks::report::{Page, Tone};

use super::event::Event;
use super::session::Session;
use crate::{console, hint};

const KEYS: &str = "Watching for saves. Type h (hint), l (list), n (next step), a step's number or \
                    q (quit), and then Enter.";

pub fn run(mut session: Session, events: Sender<Event>, inbox: &Receiver<Event>) -> io::Result<()> {
    // Nothing can interrupt this read, so the thread is left to end with the program.
    thread::spawn(move || {
        let mut lines = io::stdin().lines().map_while(Result::ok);
        lines.try_for_each(|line| events.send(Event::Typed(line.trim().to_lowercase())))
    });
    print(console::paragraph(Tone::Prose, KEYS))?;
    let (mut is_due, mut printed) = (true, Page::default());
    for event in inbox {
        match event {
            Event::Typed(key) => match key.as_str() {
                "q" => break,
                "l" => print(session.list())?,
                "h" => match session.status(session.shown()) {
                    Some(status) => print(hint::next(session.workspace, status))?,
                    None => print(session.page())?,
                },
                "n" => session.choose(None),
                _ => match session.workspace.step_called(&key) {
                    Some(step) => session.choose(Some(step)),
                    None => print(console::paragraph(Tone::Prose, KEYS))?,
                },
            },
            event @ Event::Located(..) => {
                session.take(event);
                session.note().cloned().map_or(Ok(()), print)?;
            }
            event => {
                is_due |= matches!(event, Event::Saved(_));
                session.take(event);
            }
        }
        if session.is_up_to_date() && (is_due || session.page() != printed) {
            (is_due, printed) = (false, session.page());
            print(session.page())?;
        }
    }
    Ok(())
}

/// Unlike the other commands, this one has nothing left to do once its reader is gone.
fn print(mut page: Page) -> io::Result<()> {
    page.gap();
    page.say(Tone::Prose, "----");
    console::write(&console::lines(&page, console::width()))
}
