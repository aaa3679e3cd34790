//! `queens quiz`.

use queens_checks::quiz::{self, Question};
use queens_checks::steps::STEPS;

use crate::support::student::{Student, assert_says};
use crate::support::{output_of, queens};

fn letter(index: usize) -> char {
    char::from(b'a' + index as u8)
}

/// Only letters and digits, which are the same in Markdown and on a terminal.
fn bare(text: &str) -> String {
    text.chars().filter(char::is_ascii_alphanumeric).collect()
}

#[test]
fn every_step_explains_wrong_turns_and_right_answers() {
    for step in STEPS {
        let questions = quiz::parse(step.text.quiz).unwrap();
        let take = |choose: fn(&Question) -> usize| {
            let typed = questions.iter().map(|question| format!("{}\n", letter(choose(question))));
            output_of(queens(&["quiz", step.name]).write_stdin(typed.collect::<String>()))
        };
        let count = questions.len();
        assert_says(
            &take(|question| question.answer),
            &format!("You got {count} of {count} right"),
        );

        let wrong = |question: &Question| (question.answer + 1) % question.choices.len();
        let text = take(wrong);
        assert_says(&text, &format!("You got 0 of {count} right"));
        for question in &questions {
            let whys = [wrong(question), question.answer].map(|index| &question.choices[index].why);
            let choices = question.choices.iter().map(|choice| &choice.text);
            for part in choices.chain(whys).chain([&question.prompt]) {
                assert!(bare(&text).contains(&bare(part)), "there is no {part:?} in:\n{text}");
            }
        }
    }
}

#[test]
fn it_asks_again_after_a_slip_and_stops_with_the_input() {
    let answer = letter(quiz::parse(STEPS[0].text.quiz).unwrap()[0].answer).to_ascii_uppercase();
    let student = Student::after_step(0);
    let text = output_of(student.queens(&["quiz"]).write_stdin(format!("\nzz\n {answer}) \r\n")));
    assert_says(&text, "You got 1 of 1 right");
}

#[test]
fn any_white_space_is_a_space_outside_code() {
    let code = "```\n\tlet\u{a0}x;\n```";
    let with = |space: &str| {
        let choices = "- [x] Yes\n  It is.\n- [ ] No\n  It is not.".replace(' ', space);
        quiz::parse(&format!("##{space}Is it?\n{code}\n{choices}")).unwrap()
    };
    for space in ["\u{a0}", "\t", "\u{202f}", "\u{3000}"] {
        assert_eq!(with(space), with(" "));
    }
    assert_eq!(with(" ")[0].body, code);
}
