//! `queens quiz`: a step's questions, with the reasoning behind each answer.

use anyhow::Result;
use queens_checks::quiz::{self, Question};
use queens_checks::report::{Page, Tone};
use queens_checks::step::Step;

use crate::workspace::Workspace;
use crate::{console, markdown};

pub fn run(step: Option<&'static Step>) -> Result<()> {
    let step = match step {
        Some(step) => step,
        None => Workspace::find()?.step(None)?,
    };
    let mut quiz = Quiz::new(step)?;
    'questions: while let Some(mut page) = quiz.question() {
        page.gap();
        console::print(&page)?;
        let mut reasoning = loop {
            let prompt = format!("Your answer ({}, or q to stop):", quiz.letters());
            match console::ask(&prompt)?.filter(|typed| typed != "q") {
                None => break 'questions,
                Some(typed) => match quiz.answer(&typed) {
                    Some(reasoning) => break reasoning,
                    None => eprintln!("That is none of the choices."),
                },
            }
        };
        reasoning.gap();
        console::print(&reasoning)?;
    }
    Ok(console::print(&quiz.result())?)
}

/// A quiz being taken.
pub struct Quiz {
    step: &'static Step,
    questions: Vec<Question>,
    answered: usize,
    right: usize,
}

impl Quiz {
    pub fn new(step: &'static Step) -> Result<Quiz> {
        Ok(Quiz { step, questions: quiz::parse(step.text.quiz)?, answered: 0, right: 0 })
    }

    /// The question that is due, with its choices.
    pub fn question(&self) -> Option<Page> {
        let question = self.questions.get(self.answered)?;
        let (number, count) = (self.answered + 1, self.questions.len());
        let heading = format!("{}, question {number} of {count}", self.step.heading());
        let mut page = console::paragraph(Tone::Diagnosis, &heading);
        page.append(markdown::page(&format!("{}\n\n{}", question.prompt, question.body)));
        page.gap();
        for (index, choice) in question.choices.iter().enumerate() {
            let label = format!("  {}) ", letter(index));
            page.labelled(Tone::Prose, &label, &markdown::line(&choice.text));
        }
        Some(page)
    }

    /// What may be typed to answer the question that is due, such as `a to d`.
    pub fn letters(&self) -> String {
        let last = self.questions.get(self.answered).map_or(0, |asked| asked.choices.len() - 1);
        format!("a to {}", letter(last))
    }

    /// Takes a choice by its letter, and explains it. Anything else leaves the question open.
    pub fn answer(&mut self, typed: &str) -> Option<Page> {
        let Question { choices, answer, .. } = self.questions.get(self.answered)?;
        let typed: char = typed.trim_matches(['(', ')', '.']).parse().ok()?;
        let chosen = (0..choices.len()).find(|&index| letter(index) == typed)?;
        let mut page = Page::default();
        if chosen == *answer {
            self.right += 1;
            page.say(Tone::Good, &format!("Right, it is {typed}."));
        } else {
            page.say(Tone::Bad, &format!("No, it is not {typed}."));
            page.append(markdown::page(&choices[chosen].why));
            page.gap();
            page.say(Tone::Good, &format!("The answer is {}.", letter(*answer)));
        }
        page.append(markdown::page(&choices[*answer].why));
        self.answered += 1;
        Some(page)
    }

    pub fn result(&self) -> Page {
        let Quiz { right, answered, .. } = self;
        let text = format!("You got {right} of {answered} right. A quiz never changes your score.");
        console::paragraph(Tone::Prose, &text)
    }
}

fn letter(index: usize) -> char {
    char::from(b'a' + index as u8)
}
