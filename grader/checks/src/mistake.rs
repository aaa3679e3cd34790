//! What each mistake is called, and Rust's own traps.
//!
//! A catalogue is Markdown. Each entry is a heading `## id: Title`, a paragraph that says what is
//! wrong, and a paragraph with a first hint. `{}` stands for a detail that the diagnosis supplies. A
//! title that ends in `(60%)` gives the share of the step that work with this mistake keeps.

use queens_runner::{Crash, Forbidden};

/// The catalogue of what can go wrong in any step.
pub const GENERAL: &str = course_file!("traps.md");

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Mistake {
    pub id: String,
    /// The same for every student who makes this mistake.
    pub title: String,
    pub message: String,
    pub hint: String,
    /// The percentage of the step that it keeps. None if the answers prove no real work.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
    pub keeps: Option<u8>,
}

/// The entry `id` of a catalogue, or else of the general one.
pub fn named(catalogue: &str, id: &str, detail: &str) -> Mistake {
    let heading = format!("\n## {id}: ");
    let entry = [catalogue, GENERAL].iter().find_map(|text| text.split_once(&heading));
    let (_, entry) = entry.unwrap_or_else(|| panic!("no mistake is called {id}"));
    let mut paragraphs = entry.split("\n\n").map(|text| text.trim().replace('\n', " "));
    let mut next = || paragraphs.next().unwrap_or_default().replace("{}", detail);
    let heading = next();
    let (title, keeps) =
        heading.strip_suffix("%)").and_then(|it| it.rsplit_once(" (")).unwrap_or((&heading, "0"));
    Mistake {
        id: id.into(),
        title: title.into(),
        message: next(),
        hint: next(),
        keeps: keeps.parse().ok(),
    }
}

/// Each entry of a catalogue.
pub fn all(catalogue: &str) -> impl Iterator<Item = Mistake> {
    let headings = catalogue.lines().flat_map(|line| line.strip_prefix("## "));
    headings.flat_map(|heading| heading.split(':').next()).map(|id| named(catalogue, id, ""))
}

pub fn general(id: &str) -> Mistake {
    named("", id, "")
}

/// The trap that a panic's message points to.
pub fn in_panic(message: &str) -> Option<Mistake> {
    let bounds = message.strip_prefix("index out of bounds: the len is ");
    let id = match bounds.and_then(|numbers| numbers.split_once(" but the index is ")) {
        Some((length, index)) if length == index && length != "0" => "one-past-the-end",
        Some(("0", _)) => "empty-vector",
        Some(_) => "off-the-board",
        None if message.contains("subtract with overflow") => "below-zero",
        None if message.contains("shift") && message.contains("overflow") => "shift-too-far",
        None => return None,
    };
    Some(general(id))
}

/// What happened in a few words, and what it usually means.
pub fn in_crash(crash: Crash) -> (String, Mistake) {
    let (summary, id) = match crash {
        Crash::OutOfTime(limit) => {
            (format!("no answer after {} s of CPU time", limit.as_secs_f32()), "never-ends")
        }
        Crash::Flood => ("no answer, and a flood of output".into(), "flood"),
        Crash::Waiting => ("no answer: the code was waiting, not working".into(), "waits"),
        Crash::OverBudget => ("no answer in the time that was left".into(), "no-time-left"),
        Crash::OutOfMemory => ("no answer, and ever more memory in use".into(), "memory"),
        Crash::StackOverflow => ("a stack overflow".into(), "stack-overflow"),
        Crash::Exited(code) => (format!("no answer: the program exited with code {code}"), "exits"),
        Crash::Aborted => ("no answer: the program crashed".into(), "aborts"),
        Crash::AnswerTooLarge => ("an answer of several megabytes".into(), "huge-answer"),
        Crash::Garbled => ("an answer that could not be read".into(), "garbled"),
    };
    (summary, general(id))
}

/// The rule that a call broke.
pub fn in_refusal(what: Forbidden) -> Mistake {
    general(match what {
        Forbidden::Process => "starts-a-program",
        Forbidden::TooManyThreads => "too-many-threads",
    })
}
