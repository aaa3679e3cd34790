//! The code in the quizzes.

use queens_checks::quiz::{Question, parse};
use queens_checks::step::Step;
use queens_checks::steps::STEPS;

use super::page::rust_blocks;

pub const BLANK: &str = "____";

pub fn questions(step: &Step) -> Vec<Question> {
    parse(step.text.quiz).unwrap_or_else(|error| panic!("{}: {error}", step.name))
}

/// The code in backticks that a choice opens with.
pub fn opening_code(choice: &str) -> Option<&str> {
    Some(choice.strip_prefix('`')?.split_once('`')?.0)
}

/// A question's code: as it stands, or once for each choice if it has a blank to fill.
pub fn programs(question: &Question) -> Vec<String> {
    match rust_blocks(&question.body).pop() {
        Some(code) if code.contains(BLANK) => {
            let fillings = question.choices.iter().map(|choice| opening_code(&choice.text));
            fillings.map(|filling| code.replace(BLANK, filling.expect("code to fill in"))).collect()
        }
        code => code.into_iter().collect(),
    }
}

pub fn all_programs() -> Vec<String> {
    STEPS.iter().flat_map(|step| questions(step)).flat_map(|question| programs(&question)).collect()
}
