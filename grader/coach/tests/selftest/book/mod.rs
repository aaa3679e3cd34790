//! The book: whatever it shows of the product is made by the product, and whatever it says holds.
//!
//! Generated text stands between a marker such as `<!-- quiz -->` and `<!-- end -->`. With
//! `UPDATE_BOOK=1`, the test that finds it out of date writes it afresh.

#[cfg(unix)]
mod built;
mod feedback;
mod figures;
mod markers;
mod page;
mod quiz;
mod snippets;

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::{env, fs};

use pretty_assertions::StrComparison;
use queens_checks::board::Position;
use queens_checks::search::{Event, Search};
use queens_checks::steps::STEPS;

use self::markers::Generator;
use self::page::Page;
use self::snippets::Snippets;

/// The folders of the book that hold nothing but generated files.
const GENERATED: [&str; 2] = ["figures", "replays"];

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

fn docs() -> PathBuf {
    root().join("docs")
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

#[test]
fn what_is_generated_is_up_to_date() {
    let mut generator = Generator::default();
    let pages = Page::all().into_iter().map(|page| (page.path.clone(), generator.fill(&page)));
    let mut wanted: BTreeMap<PathBuf, String> = pages.collect();
    wanted.extend(generator.files);

    let present = GENERATED.iter().flat_map(|folder| files_under(&docs().join(folder)));
    let unused: Vec<PathBuf> = present.filter(|path| !wanted.contains_key(path)).collect();
    let updating = env::var_os("UPDATE_BOOK").is_some();
    for (path, text) in &wanted {
        let found = fs::read_to_string(path).unwrap_or_default();
        if found != *text {
            let (name, difference) = (path.display(), StrComparison::new(&found, text));
            assert!(updating, "{difference}\n{name} is out of date: run again with UPDATE_BOOK=1");
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
    }
    for path in unused {
        assert!(updating, "no page uses {}: run again with UPDATE_BOOK=1", path.display());
        fs::remove_file(path).unwrap();
    }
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
        let rungs = step.hints.split("\n---\n").filter(|rung| !rung.trim().is_empty()).count();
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
