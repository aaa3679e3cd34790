//! Student code can write anything to the answer channel.

use std::cell::Cell;

use proptest::prelude::*;
use queens_runner::Message;

use crate::property::{for_any, fuzz_rounds, mangled};

fn spelt(text: &str) -> String {
    text.bytes().fold(text.len().to_string(), |numbers, byte| format!("{numbers} {byte}"))
}

#[test]
fn an_answer_reads_back_as_it_was_written() {
    for_any(500, any::<(Vec<u64>, String)>(), |(numbers, text)| {
        let listed: String = numbers.iter().map(|number| format!(" {number}")).collect();
        let line = format!("answer {}{listed} {}", numbers.len(), spelt(&text));
        let Some(Message::Answer(answer)) = Message::parse(line.as_bytes()) else {
            panic!("{line}")
        };
        let mut reader = answer.read();
        assert_eq!(reader.list(|reader| reader.number()), Some(numbers));
        assert_eq!(reader.text(), Some(text));
        assert_eq!(reader.number(), None);
    });
}

#[test]
fn a_damaged_line_is_refused_or_read_and_never_panics() {
    let whole = format!("panic {} 7 {} 0", spelt("src\\lib.rs"), spelt("é"));
    let Some(Message::Panic(panic)) = Message::parse(whole.as_bytes()) else { panic!() };
    assert_eq!((panic.location.to_string(), &*panic.message), ("src/lib.rs:7".into(), "é"));

    assert_eq!(Message::parse(b"answer \xff"), None);

    let pieces = &["", " ", "-1", "256", "18446744073709551615", "é", "\0", "answer "];
    let (refused, rounds) = (Cell::new(0), fuzz_rounds(5000));
    for_any(5000, mangled(&whole, 7, pieces), |line| match Message::parse(line.as_bytes()) {
        None => refused.update(|count| count + 1),
        Some(message) => {
            let word = if let Message::Panic(_) = message { "panic" } else { "answer" };
            assert!(line.trim_start().starts_with(word));
        }
    });
    assert!((rounds / 2..rounds).contains(&refused.get()), "{refused:?}");
}
