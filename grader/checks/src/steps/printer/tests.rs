use fastrand::Rng;

use super::printout::Printout;
use crate::board::Position;
use crate::judge::Case;
use crate::steps::fuzz::{accepted_damage, answer};

const FOUR: [&str; 2] =
    ["0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\n", "0 0 1 0\n1 0 0 0\n0 0 0 1\n0 1 0 0\n"];

fn numbers(text: &str) -> Vec<usize> {
    [text.len()].into_iter().chain(text.bytes().map(usize::from)).collect()
}

/// The text, with and without each habit of the usual C print loop.
fn with_habits(text: &str) -> [String; 4] {
    let space = |row: &str| if row.is_empty() { "\n".into() } else { format!("{row} \n") };
    let spaced: String = text.lines().map(space).collect();
    [format!("{text}\n"), format!("{spaced}\n"), text.into(), spaced]
}

/// Some calls, and every text that the format allows for each.
fn allowed_texts() -> Vec<(Printout, Vec<String>)> {
    let [first, second] = FOUR;
    let lopsided = Position::of(2, &[(0, 1)]);
    let any_of = |texts: &[&str]| texts.iter().flat_map(|text| with_habits(text)).collect();
    vec![
        (Printout::Matrix(lopsided.clone()), any_of(&["0 1\n0 0\n"])),
        (Printout::Picture(lopsided), any_of(&[". Q\n. .\n"])),
        (Printout::All(1), any_of(&["1\n"])),
        (Printout::One(4), any_of(&FOUR)),
        (Printout::All(4), any_of(&[&[first, second].join("\n"), &[second, first].join("\n")])),
        (Printout::One(3), vec!["Solution does not exist\n".into()]),
        (Printout::All(2), vec!["Solution does not exist\n".into()]),
    ]
}

#[test]
fn a_text_passes_exactly_when_the_format_allows_it() {
    let mut rng = Rng::with_seed(5);
    for (printout, allowed) in allowed_texts() {
        for _ in 0..500 {
            let mut text: Vec<char> = rng.choice(&allowed).unwrap().chars().collect();
            for _ in 0..rng.usize(..3) {
                // The ends of the text are where the rule is most delicate.
                let start = [rng.usize(..=text.len()), text.len(), 0][rng.usize(..3)];
                let start = start.saturating_sub(rng.usize(..2));
                let new =
                    rng.choice(['\n', '\n', ' ', ' ', '\r', '\t', '0', '1', 'Q', 'é', '\x1b']);
                text.splice(
                    start..text.len().min(start + rng.usize(..2)),
                    new.filter(|_| rng.bool()),
                );
            }
            let text = String::from_iter(text);
            let verdict = printout.assess(&answer(numbers(&text))).unwrap();
            assert_eq!(verdict.is_ok(), allowed.contains(&text), "{printout:?}: {text:?}");
            let diff = verdict.err().map(|wrong| wrong.got.diff.unwrap());
            assert!(
                diff.is_none_or(|diff| diff.contains("\n<") || diff.contains("\n>")),
                "{text:?}"
            );
        }
    }
}

#[test]
fn a_damaged_answer_passes_only_if_it_still_holds_an_allowed_text() {
    let mut rng = Rng::with_seed(6);
    for (printout, allowed) in allowed_texts() {
        for accepted in accepted_damage(&printout, &numbers(&allowed[0]), &mut rng) {
            assert!(allowed.contains(&answer(accepted).read().text().unwrap()));
        }
    }
}
