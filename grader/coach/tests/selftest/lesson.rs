//! `queens lesson`, in Chromium.

use queens_xtask::browser::Browser;
use queens_xtask::workspace::{docs, files_under};
use serde_json::json;

use crate::support::student::Student;

#[test]
fn a_lesson_opens_with_its_figures_replay_quiz_and_links() {
    let student = Student::after_step(2);
    for file in files_under(&docs()) {
        student.write(
            &format!("docs/{}", file.strip_prefix(docs()).unwrap().display()),
            std::fs::read(&file).unwrap(),
        );
    }
    let page = student.path("target/lessons/lessons/step3-one-solution.html");
    assert!(student.hears(&["lesson"]).ends_with("step3-one-solution.html"));
    let Some(mut browser) = Browser::start() else { return };
    for (width, scheme) in [(1280, "light"), (360, "dark")] {
        browser.emulate(width, 740, scheme);
        browser.open(&page);
        assert_eq!(browser.text("main h1"), "Step 3: One solution");
        assert_eq!(
            browser.eval("[...document.images].map(it => it.naturalWidth > 0)"),
            json!([true, true])
        );
        assert!(
            browser.eval("document.documentElement.scrollWidth").as_u64() <= Some(width.into())
        );
        assert_eq!(browser.eval("document.querySelector('iframe').checkVisibility()"), width > 660);
        assert_eq!(browser.eval("[...document.querySelectorAll('p .square')].every(it => it.getClientRects().length < 2)"), true);
        browser.click(".choice summary");
        assert!(browser.text(".choice[open] p").starts_with("No."));
    }
    browser.open(&student.path("target/lessons/student/debugging.html"));
    let link = browser.eval("document.querySelector('main a').getAttribute('href')");
    assert_eq!(link, "visualizer.html#your-own-solver");
    browser.open(&student.path("target/lessons/student/visualizer.html"));
    assert_eq!(browser.text("#your-own-solver"), "Your own solver");
    assert_eq!(browser.errors, [""; 0]);
}
