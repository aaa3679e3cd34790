//! Names a mistake in the warm-up, if every answer of that function fits it.

use std::io;

use super::call::{Call, Function};
use crate::judge::{Examiner, Finding};

/// Whether code with this mistake could give this answer. It also sees the answer to the simplest call.
type Fits = fn(&Call, &str, &str) -> bool;

const MISTAKES: [(Function, &str, Fits); 10] = [
    (Function::Countdown, "spacing", |call, got, _| {
        got.replace(' ', "") == call.expected().replace(' ', "")
    }),
    (Function::Countdown, "counts-up", |call, got, _| {
        sorted_words(got) == sorted_words(&call.expected())
    }),
    (Function::Sum, "sum-is-off", |call, got, simplest| {
        simplest
            .parse()
            .is_ok_and(|base: usize| got == (base + call.list.iter().sum::<usize>()).to_string())
    }),
    (Function::Sum, "one-number", |call, got, _| {
        call.list.is_empty() || call.list.iter().any(|it| got == it.to_string())
    }),
    (Function::Ways, "no-ways", |_, got, _| got == "0"),
    (Function::Ways, "one-stair-off", |call, got, _| {
        call.number
            .checked_sub(1)
            .is_none_or(|number| got == Call { number, ..call.clone() }.expected())
    }),
    (Function::CanPay, "only-zero", |call, got, _| got == (call.number == 0).to_string()),
    (Function::CanPay, "never-keeps-a-coin", |call, got, _| {
        got == (0..=call.list.len())
            .any(|spent| call.list[..spent].iter().sum::<usize>() == call.number)
            .to_string()
    }),
    (Function::Subsets, "no-empty-subset", |call, got, _| {
        call.list.is_empty() || got == format!("{:?}", &call.subsets()[1..])
    }),
    (Function::Subsets, "never-undoes", |call, got, _| {
        let counts =
            |text: &str| (text.matches('[').count(), text.matches(char::is_numeric).count());
        let ((lists, items), right) = (counts(got), counts(&call.expected()));
        lists == right.0 && (items > right.1 || got == call.expected())
    }),
];

pub(super) fn diagnose(failed: &Call, examiner: &mut Examiner) -> io::Result<Option<Finding>> {
    let calls = failed.function.small_calls();
    let Some(outcomes) = examiner.survey(&calls)? else { return Ok(None) };
    let answers: Option<Vec<String>> =
        outcomes.iter().map(|it| it.answer()?.read().text()).collect();
    let (Some(answers), Some(wrong)) = (answers, outcomes.iter().position(|it| !it.is_right()))
    else {
        return Ok(None);
    };
    let found = MISTAKES.iter().find(|(function, _, fits)| {
        *function == failed.function
            && calls.iter().zip(&answers).all(|(call, got)| fits(call, got, &answers[0]))
    });
    Ok(found.map(|(_, id, _)| Finding::new(id, &calls[wrong])))
}

fn sorted_words(text: &str) -> Vec<&str> {
    let mut words = Vec::from_iter(text.trim_matches('"').split_whitespace());
    words.sort();
    words
}
