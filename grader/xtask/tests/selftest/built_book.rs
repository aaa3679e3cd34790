//! The book as mdBook builds it, in Chromium.

use std::io::ErrorKind;
use std::path::Path;
use std::process::Command;

use queens_checks::steps::STEPS;
use queens_xtask::book::page::Page;
use queens_xtask::browser::Browser;
use queens_xtask::skip::skip;
use queens_xtask::workspace::docs;
use serde_json::json;

#[test]
fn the_book_builds_and_works_in_a_browser() {
    let site = tempfile::tempdir().unwrap();
    if !build(site.path()) {
        return;
    }
    let Some(mut browser) = Browser::start() else { return };
    browser.emulate(1280, 800, "light");
    for page in Page::all().iter().filter(|page| !page.is_summary()) {
        let name = page.path.strip_prefix(docs()).unwrap().with_extension("html");
        browser.open(&site.path().join(&name));
        let broken = "[...document.images].filter(image => !image.naturalWidth).map(i => i.src)";
        assert_eq!(browser.eval(broken), json!([]), "{name:?}");
        let frames = browser.eval("document.querySelectorAll('main iframe').length");
        assert_eq!(frames, page.text.matches("<!-- replay:").count(), "{name:?}");
        assert_eq!(browser.errors, [""; 0], "{name:?}");
    }

    browser.open(&site.path().join(format!("lessons/{}.html", STEPS[0].name)));
    let verdicts = "document.querySelector('main').innerText.match(/^(Right|No)\\./gm)";
    assert_eq!(browser.eval(verdicts), json!(null));
    browser.click(".choice summary");
    assert_eq!(browser.eval(verdicts).as_array().map(Vec::len), Some(1));

    let mut hits = |words: &str| {
        browser.open(&site.path().join(format!("index.html?search={words}")));
        browser.eval(
            "new Promise(function poll(done) {
                document.querySelector('#mdbook-searchresults-header').innerText
                    ? done([...document.querySelectorAll('#mdbook-searchresults a')].map(it => it.innerText))
                    : setTimeout(poll, 20, done)
            })",
        )
    };
    assert_eq!(hits("wakes"), json!([]), "only a hidden answer has this word");
    assert!(hits("points")[0].as_str().unwrap().starts_with("Step "));
    assert_eq!(browser.errors, [""; 0]);
}

#[test]
fn answers_are_hidden_only_where_the_search_does_not_look() {
    for page in Page::all() {
        let hiding = page.text.split("\n## ").filter(|section| section.contains("\n<details"));
        for heading in hiding.flat_map(|section| section.lines().next()) {
            assert!(["Predict", "Quiz"].contains(&heading), "{:?}: {heading}", page.path);
        }
    }
}

/// Builds the book without a warning, or says that the test is skipped for want of mdBook.
fn build(site: &Path) -> bool {
    match Command::new("mdbook").arg("build").arg(docs()).arg("--dest-dir").arg(site).output() {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            skip("mdbook is not on PATH");
            false
        }
        outcome => {
            let output = outcome.unwrap();
            let log = String::from_utf8_lossy(&output.stderr);
            assert!(output.status.success() && !log.contains("WARN"), "{log}");
            true
        }
    }
}
