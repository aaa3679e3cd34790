//! The quizzes: how a lesson shows them, and the code in them.

use pulldown_cmark::{Event, Parser, Tag, TagEnd, html};
use queens_checks::quiz::{Question, parse};
use queens_checks::step::Step;
use queens_checks::steps::STEPS;

use super::page::rust_blocks;

pub const BLANK: &str = "____";

pub fn questions(step: &Step) -> Vec<Question> {
    parse(step.text.quiz).unwrap_or_else(|error| panic!("{}: {error}", step.name))
}

/// The questions, with choices that open on a click.
pub fn markdown(step: &Step) -> String {
    let mut blocks = vec!["Decide on your answer, then click it.".to_string()];
    for (number, question) in (1..).zip(questions(step)) {
        blocks.push(format!("**{number}. {}**", question.prompt));
        blocks.extend((!question.body.is_empty()).then_some(question.body));
        for (index, choice) in question.choices.iter().enumerate() {
            let verdict = if index == question.answer { "Right" } else { "No" };
            let (text, why) = (inline_html(&choice.text), &choice.why);
            blocks.push(format!(
                "<details class=\"choice\"><summary>{text}</summary>\n\n\
                 **{verdict}.** {why}\n\n</details>"
            ));
        }
    }
    blocks.join("\n\n")
}

/// Markdown is not read inside a `<summary>`.
fn inline_html(markdown: &str) -> String {
    let is_paragraph = |event: &Event| {
        matches!(event, Event::Start(Tag::Paragraph) | Event::End(TagEnd::Paragraph))
    };
    let mut text = String::new();
    html::push_html(&mut text, Parser::new(markdown).filter(|event| !is_paragraph(event)));
    text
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
