//! The page that `queens show --html` writes, in Chromium. One browser serves every check.

use std::path::{Path, PathBuf};

use queens_xtask::browser::Browser;
use tempfile::TempDir;

use crate::support::queens;

fn page(folder: &Path, size: &str) -> PathBuf {
    let name = format!("{size}.html");
    queens(&["show", size, "--html", &name]).current_dir(folder).assert().success();
    folder.join(name)
}

#[test]
fn the_page_works_in_a_browser() {
    let Some(mut browser) = Browser::start() else { return };
    let folder = TempDir::new().unwrap();
    browser.emulate(1280, 720, "light");
    browser.open(&page(folder.path(), "4"));
    steps_by_mouse_and_keyboard(&mut browser);
    plays_up_to_a_solution(&mut browser);
    fits_a_phone_in_the_dark(&mut browser);

    let whole_search = page(folder.path(), "8");
    assert!(whole_search.metadata().unwrap().len() < 2_000_000);
    browser.emulate(1280, 720, "light");
    browser.open(&whole_search);
    scrubs_through_size_8(&mut browser);
    assert_eq!(browser.errors, [""; 0]);
}

fn steps_by_mouse_and_keyboard(browser: &mut Browser) {
    assert_eq!(browser.text("#caption"), "The board is empty.");
    let bare_tree = browser.eval("document.querySelector('#tree').toDataURL()");
    for _ in 0..5 {
        browser.click("#step");
    }
    assert!(browser.text("#caption").starts_with("(1, 1) is refused: the queen on (0, 0)"));
    assert_eq!(browser.text("#stack .current"), "search(row 1)\nrefused (1, 1)");
    assert!(browser.text("#source .current").contains("attacked"));
    assert_eq!(
        browser.eval("document.querySelectorAll('#board .attacker, #board line').length"),
        2
    );
    assert_ne!(browser.eval("document.querySelector('#tree').toDataURL()"), bare_tree);

    browser.press(" ");
    assert_eq!(browser.text("#play"), "Pause", "Space repeats the button that was clicked");
    browser.eval("goTo(5); speed.focus()");
    browser.press("ArrowLeft");
    assert_eq!(browser.text("#move"), "move 4 of 113");
    browser.press("b");
    assert_eq!(browser.text("#caption"), "Backtrack: the queen on (1, 2) comes off.");
    browser
        .eval("new Promise((done) => { onhashchange = () => done(); location.hash = 'move=12' })");
    assert!(browser.text("#caption").starts_with("Dead end"));
}

fn plays_up_to_a_solution(browser: &mut Browser) {
    for _ in 0..5 {
        browser.press("+");
    }
    browser.click("#play");
    browser.eval(
        "new Promise(function poll(done) {
            document.querySelector('#play').innerText == 'Play' ? done() : setTimeout(poll, 20, done)
        })",
    );
    assert!(browser.text("#caption").ends_with("solution 1 of 2."));
    let queens = browser.eval("document.querySelector('#board').ariaLabel");
    assert_eq!(queens, "Queens on (0, 1), (1, 3), (2, 0), (3, 2)");
}

fn fits_a_phone_in_the_dark(browser: &mut Browser) {
    let background = "getComputedStyle(document.body).backgroundColor";
    let light = browser.eval(background);
    browser.emulate(360, 740, "dark");
    browser.eval("new Promise(requestAnimationFrame)");
    assert_ne!(browser.eval(background), light);
    assert_eq!(browser.eval("document.documentElement.scrollWidth"), 360);
    browser.click("#next-solution");
    assert!(browser.text("#caption").ends_with("solution 2 of 2."));
}

fn scrubs_through_size_8(browser: &mut Browser) {
    browser.click("#scrubber");
    let halfway: u32 = browser.text("#solutions").parse().unwrap();
    assert!((44..=48).contains(&halfway), "{halfway}");
    browser.press("End");
    assert_eq!(browser.text("#caption"), "The search is over. It found 92 solutions.");
    assert_eq!([browser.text("#tries"), browser.text("#backtracks")], ["15720", "2056"]);
}
