//! The book as mdBook builds it, in Chromium.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;
use std::process::Command;

use queens_checks::steps::STEPS;
use queens_xtask::book::page::Page;
use queens_xtask::browser::Browser;
use queens_xtask::skip::skip;
use queens_xtask::workspace::docs;
use serde_json::json;

/// Waits for a search to end, and gives the titles that it found.
const HITS: &str = "new Promise(function poll(done) {
    document.querySelector('#mdbook-searchresults-header').innerText
        ? done([...document.querySelectorAll('#mdbook-searchresults a')].map(it => it.innerText))
        : setTimeout(poll, 20, done)
})";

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

    browser.open(&site.path().join("index.html?search=wakes"));
    assert_eq!(browser.eval(HITS), json!([]), "only a hidden answer has this word");
    browser.open(&site.path().join("index.html?search=points"));
    assert!(browser.eval(HITS)[0].as_str().unwrap().starts_with("Step "));

    // The search can also run before our script has loaded.
    let index = fs::read_to_string(site.path().join("index.html")).unwrap();
    let early = index.replace("<script src=\"lesson", "<script data-src=\"lesson");
    fs::write(site.path().join("early.html"), early).unwrap();
    browser.open(&site.path().join("early.html?search=wakes"));
    assert_ne!(browser.eval(HITS), json!([]));
    browser.eval(&(fs::read_to_string(docs().join("lesson.js")).unwrap() + "; null"));
    assert_eq!(browser.eval(HITS), json!([]));
    assert_eq!(browser.eval("location.search"), "?search=wakes");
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
