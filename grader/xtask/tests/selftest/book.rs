//! Whatever the book says holds.

use std::ops::ControlFlow;

use queens_checks::board::Position;
use queens_checks::search::{Event, Search};
use queens_checks::steps::STEPS;
use queens_xtask::book;
use queens_xtask::book::page::Page;
use queens_xtask::book::quiz::{BLANK, opening_code, programs, questions};
use queens_xtask::book::snippets::Snippets;
use queens_xtask::workspace::docs;

#[test]
fn what_is_generated_is_up_to_date() {
    let stale: Vec<_> = book::out_of_date().into_keys().collect();
    assert!(stale.is_empty(), "run `cargo xtask book` for {stale:#?}");
}

#[test]
fn the_lessons_code_compiles_and_runs() {
    for step in STEPS {
        for code in Page::lesson(step).rust_blocks() {
            let run = Snippets::shared().run(&code, &[]);
            assert!(run.succeeded, "in {}, this fails:\n{code}\n{}", step.lesson(), run.printed);
        }
    }
}

#[test]
fn every_lesson_is_short_and_has_its_parts() {
    for step in STEPS {
        let (page, name) = (Page::lesson(step), step.lesson());
        let words = page.word_count();
        assert!((300..=700).contains(&words), "{name} has {words} words");
        for part in ["## Predict", "## Your task", "## Debrief", "<!-- check:", "<!-- quiz -->"] {
            assert!(page.text.lines().any(|line| line.starts_with(part)), "{name} lacks {part}");
        }
        assert!(page.text.contains(&step.main_file()), "{name} does not name the file to edit");
    }
}

#[test]
fn every_step_has_three_or_four_hints() {
    for step in STEPS {
        let rungs = step.text.hints.split("\n---\n").filter(|rung| !rung.trim().is_empty()).count();
        assert!((3..=4).contains(&rungs), "{} has {rungs} hints", step.name);
    }
}

#[test]
fn links_lead_to_what_the_reader_has() {
    let docs = docs();
    let is_private = |path: &std::path::Path| {
        ["instructor", "maintainer"].iter().any(|part| path.starts_with(docs.join(part)))
    };
    for page in Page::all() {
        let is_in_handout = !is_private(&page.path) && !page.is_summary();
        for (target, anchor) in page.links() {
            let link = format!("{} links to {}", page.path.display(), target.display());
            assert!(target.starts_with(&docs) && target.is_file(), "{link}, not in the book");
            assert!(!(is_in_handout && is_private(&target)), "{link}, not in handouts");
            if let Some(anchor) = anchor {
                assert!(Page::open(target).anchors().contains(&anchor), "{link}: no #{anchor}");
            }
        }
    }
}

#[test]
fn the_summary_lists_every_page() {
    let listed = Page::open(docs().join("SUMMARY.md")).links();
    for page in Page::all().iter().filter(|page| !page.is_summary()) {
        let is_listed = listed.iter().any(|(target, _)| *target == page.path);
        assert!(is_listed, "docs/SUMMARY.md lacks {}", page.path.display());
    }
}

#[test]
fn the_count_of_positions_in_step_4_is_the_searchs_own() {
    let mut positions = 0;
    Search::new(&Position::empty(8)).run(|event, _| {
        positions += usize::from(matches!(event, Event::Call { .. }));
        ControlFlow::Continue(())
    });
    let claim = format!("only {},{:03} positions", positions / 1000, positions % 1000);
    assert!(Page::lesson(STEPS[3]).text.contains(&claim), "the lesson should say: {claim}");
}

#[test]
fn running_the_code_confirms_the_answer() {
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    for question in STEPS.iter().flat_map(|step| questions(step)) {
        for (index, code) in programs(&question).iter().enumerate() {
            let run = Snippets::shared().run(code, &[]);
            if question.body.contains(BLANK) {
                assert_eq!(run.succeeded, index == question.answer, "{code}\n{}", run.printed);
            } else {
                let claimed = opening_code(&question.choices[question.answer].text);
                assert_eq!(claimed.map(words), Some(words(&run.printed)), "{code}");
            }
        }
    }
}

#[test]
fn every_step_has_three_questions_with_the_answer_in_different_places() {
    for step in STEPS {
        let answers: Vec<usize> = questions(step).iter().map(|question| question.answer).collect();
        assert!(answers.len() >= 3, "{} has {} questions", step.name, answers.len());
        assert!(answers.iter().any(|&answer| answer != answers[0]), "{}: {answers:?}", step.name);
    }
}
