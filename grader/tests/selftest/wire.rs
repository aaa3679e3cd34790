//! Student code can write anything to the answer channel.

use fastrand::Rng;
use queens_runner::Message;

fn spelt(text: &str) -> String {
    text.bytes().fold(text.len().to_string(), |numbers, byte| format!("{numbers} {byte}"))
}

#[test]
fn an_answer_reads_back_as_it_was_written() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..crate::fuzz_rounds(500) {
        let numbers: Vec<u64> = (0..rng.usize(..9)).map(|_| rng.u64(..) >> rng.u8(..64)).collect();
        let text: String = (0..rng.usize(..9)).map(|_| rng.char(..)).collect();
        let listed: String = numbers.iter().map(|number| format!(" {number}")).collect();
        let line = format!("answer {}{listed} {}", numbers.len(), spelt(&text));
        let Some(Message::Answer(answer)) = Message::parse(line.as_bytes()) else {
            panic!("{line}")
        };
        let mut reader = answer.read();
        assert_eq!(reader.list(|reader| reader.number()), Some(numbers));
        assert_eq!(reader.text(), Some(text));
        assert_eq!(reader.number(), None);
    }
}

#[test]
fn a_damaged_line_is_refused_or_read_and_never_panics() {
    let whole = format!("panic {} 7 {} 0", spelt("src\\lib.rs"), spelt("é"));
    let Some(Message::Panic(panic)) = Message::parse(whole.as_bytes()) else { panic!() };
    assert_eq!((panic.location.to_string(), &*panic.message), ("src/lib.rs:7".into(), "é"));

    let pieces: [&[u8]; 8] =
        [b"", b" ", b"-1", b"256", b"18446744073709551615", b"\xff", b"\0", b"answer "];
    let (mut rng, mut refused) = (Rng::with_seed(2), 0);
    let rounds = crate::fuzz_rounds(5000);
    for _ in 0..rounds {
        let mut line = whole.clone().into_bytes();
        for _ in 0..rng.usize(1..4) {
            let start = rng.usize(..=line.len());
            let end = line.len().min(start + rng.usize(..7));
            line.splice(start..end, rng.choice(pieces).unwrap().iter().copied());
        }
        match Message::parse(&line) {
            None => refused += 1,
            Some(message) => {
                let word = if let Message::Panic(_) = message { "panic" } else { "answer" };
                assert!(str::from_utf8(&line).unwrap().trim_start().starts_with(word));
            }
        }
    }
    assert!((rounds / 2..rounds).contains(&refused), "{refused}");
}
