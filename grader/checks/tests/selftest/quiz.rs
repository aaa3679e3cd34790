//! The reader of `quiz.md`.

use pretty_assertions::assert_eq;
use queens_checks::quiz::{Choice, Question, parse};

const QUIZ: &str = "\
## What does this print?

```text
## not a question
- [x] not a choice
```

- [ ] `1`
  Too few,
  by one.
- [x] `2`
  Right.
";

#[test]
fn reads_a_question_whose_code_looks_like_a_quiz() {
    let choice = |text: &str, why: &str| Choice { text: text.into(), why: why.into() };
    let question = Question {
        prompt: "What does this print?".into(),
        body: "```text\n## not a question\n- [x] not a choice\n```".into(),
        choices: vec![choice("`1`", "Too few, by one."), choice("`2`", "Right.")],
        answer: 1,
    };
    assert_eq!(parse(&QUIZ.repeat(2)), Ok(vec![question.clone(), question]));
}

#[test]
fn an_editors_habits_change_nothing() {
    for saved in [
        QUIZ.replace('\n', "\r\n"),
        QUIZ.replace('\n', "  \n"),
        QUIZ.replace("\n  ", "\n\n\t"),
        QUIZ.replace("[x] `2`", "[X] `2`"),
        format!("\u{feff}\n{}", QUIZ.trim_end()),
    ] {
        assert_eq!(parse(&saved), parse(QUIZ), "{saved:?}");
    }
}

#[test]
fn a_faulty_quiz_is_refused_with_its_line() {
    for (from, to, line, problem) in [
        ("## What", "What", 1, "begins with"),
        ("```\n\n", "\n", 1, "never closed"),
        ("- [ ] `1`", "", 1, "two choices"),
        ("  Right.", "", 1, "needs an indented explanation"),
        ("  Right.", "Right.", 12, "expected a choice"),
        ("[x] `2`", "[ ] `2`", 1, "exactly one"),
        ("[ ] `1`", "[x] `1`", 1, "exactly one"),
    ] {
        let error = parse(&QUIZ.replace(from, to)).unwrap_err();
        assert_eq!(error.line, line, "{error}");
        assert!(error.problem.contains(problem), "{error}");
    }
}

#[test]
fn whatever_is_accepted_can_be_asked() {
    let mut random = fastrand::Rng::with_seed(8);
    let lines: Vec<&str> = QUIZ.lines().collect();
    let mut accepted = 0;
    for _ in 0..2000 {
        let mut damaged = lines.repeat(2);
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..damaged.len());
            damaged[at] = lines[random.usize(..lines.len())];
        }
        for question in parse(&damaged.join("\n")).unwrap_or_default() {
            assert!(question.choices.len() >= 2 && question.answer < question.choices.len());
            assert!(question.choices.iter().all(|choice| !choice.why.is_empty()));
            accepted += 1;
        }
    }
    assert!(accepted > 100, "only {accepted} questions were accepted");
}
