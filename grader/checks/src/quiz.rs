//! Reads a step's `quiz.md`, which the coach asks and the book shows.
//!
//! ```text
//! ## The question, on one line?
//!
//! Any Markdown that goes with it, such as a code block.
//!
//! - [ ] A wrong choice, on one line
//!   The wrong turn that leads to it, indented.
//! - [x] The right choice
//!   The reasoning, indented.
//! ```
//!
//! A self-test runs each `rust` block as the body of a function. If the block has a blank, `____`,
//! the right choice alone must fill it without a panic. Otherwise the right choice must open with
//! what the block prints, in backticks.

use std::fmt;

/// A multiple-choice question. Every text in it is Markdown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    pub prompt: String,
    /// What to show between the prompt and the choices. Often empty.
    pub body: String,
    /// At least two.
    pub choices: Vec<Choice>,
    /// The index of the right choice.
    pub answer: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    pub text: String,
    /// Why this choice is right, or the wrong turn that leads to it, on one line.
    pub why: String,
}

/// What is wrong with a quiz, and on which line, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Error {
    pub line: usize,
    pub problem: &'static str,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {} of the quiz: {}", self.line, self.problem)
    }
}

impl std::error::Error for Error {}

/// The questions of a quiz, in order.
pub fn parse(quiz: &str) -> Result<Vec<Question>, Error> {
    let mut drafts: Vec<Draft> = Vec::new();
    let quiz = quiz.trim_start_matches('\u{feff}');
    // Outside code, any white space is a space: some keyboards type a no-break one after `#`.
    let spaced = quiz.replace(|c: char| c.is_whitespace() && c != '\n', " ");
    for (line, (text, typed)) in (1..).zip(spaced.lines().map(str::trim_end).zip(quiz.lines())) {
        match (drafts.last_mut(), text.strip_prefix("## ")) {
            (Some(draft), _) if draft.in_code => draft.add_to_body(typed.trim_end()),
            (_, Some(prompt)) => drafts.push(Draft { line, prompt, ..Draft::default() }),
            (Some(draft), None) => draft.add(text).map_err(|problem| Error { line, problem })?,
            (None, None) if text.is_empty() => {}
            (None, None) => return Err(Error { line, problem: "a question begins with `## `" }),
        }
    }
    drafts.into_iter().map(Draft::finish).collect()
}

/// The questions as a lesson shows them, with choices that open on a click.
pub fn in_a_lesson(questions: &[Question]) -> String {
    let mut blocks = vec!["Decide on your answer, then click it.".to_string()];
    for (number, question) in (1..).zip(questions) {
        blocks.push(format!("**{number}. {}**", question.prompt));
        blocks.extend((!question.body.is_empty()).then(|| question.body.clone()));
        for (index, Choice { text, why }) in question.choices.iter().enumerate() {
            let verdict = if index == question.answer { "Right" } else { "No" };
            blocks.push(format!(
                "<details class=\"choice\"><summary>{}</summary>\n\n\
                 **{verdict}.** {why}\n\n</details>",
                with_code_tags(text)
            ));
        }
    }
    blocks.join("\n\n")
}

/// Markdown is not read inside a `<summary>`.
fn with_code_tags(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let parts = text.split('`').zip([false, true].into_iter().cycle());
    parts
        .map(|(it, is_code)| if is_code { format!("<code>{it}</code>") } else { it.into() })
        .collect()
}

/// A question whose lines are still being read.
#[derive(Default)]
struct Draft<'a> {
    line: usize,
    prompt: &'a str,
    body: Vec<&'a str>,
    in_code: bool,
    choices: Vec<(&'a str, Vec<&'a str>)>,
    marked: Vec<usize>,
}

impl<'a> Draft<'a> {
    fn add(&mut self, text: &'a str) -> Result<(), &'static str> {
        let right = text.strip_prefix("- [x] ").or(text.strip_prefix("- [X] "));
        if let Some(choice) = right.or(text.strip_prefix("- [ ] ")) {
            self.marked.extend(right.map(|_| self.choices.len()));
            self.choices.push((choice, Vec::new()));
            return Ok(());
        }
        match self.choices.last_mut() {
            None => self.add_to_body(text),
            Some(_) if text.is_empty() => {}
            Some((_, why)) if text.starts_with(' ') => why.push(text.trim_start()),
            Some(_) => return Err("expected a choice, or an indented explanation of one"),
        }
        Ok(())
    }

    fn add_to_body(&mut self, text: &'a str) {
        self.in_code ^= text.starts_with("```");
        self.body.push(text);
    }

    fn finish(self) -> Result<Question, Error> {
        let fault = |problem| Err(Error { line: self.line, problem });
        if self.in_code {
            return fault("this question's code block is never closed");
        }
        if self.choices.len() < 2 {
            return fault("this question needs at least two choices");
        }
        if self.choices.iter().any(|(_, why)| why.is_empty()) {
            return fault("each of this question's choices needs an indented explanation");
        }
        let [answer] = self.marked[..] else {
            return fault("exactly one of this question's choices must be marked `[x]`");
        };
        let choices = self.choices.iter();
        Ok(Question {
            prompt: self.prompt.to_string(),
            body: self.body.join("\n").trim_matches('\n').to_string(),
            choices: choices
                .map(|(text, why)| Choice { text: text.to_string(), why: why.join(" ") })
                .collect(),
            answer,
        })
    }
}
