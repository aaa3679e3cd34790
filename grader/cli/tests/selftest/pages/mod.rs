//! The class report and the feedback pages, in Chromium. One class and one browser serve them all.

mod feedback;
mod index;

use queens_checks::scheme::Scheme;
use queens_checks::steps::STEPS;
use queens_grader::out_folder::OutFolder;
use queens_grader::report;
use queens_grader::results::{Results, Row};
use queens_grader::student::{Platform, Student};
use queens_xtask::browser::Browser;
use queens_xtask::samples::{self, Sample};
use serde_json::json;

use crate::class::{Class, edited, reference};

/// Markup, a script, and what means something in a link.
const HOSTILE: &str = "<img src=x onerror=alert(1)>\"'&amp; #?%41 \u{202e}";
const ORDINARY: usize = 292;
const SEED: &str = "7654321098";

#[test]
fn the_pages_work_in_a_browser() {
    let Some(mut browser) = Browser::start() else { return };
    let class = Class::new();
    enrol_the_unusual(&class);
    enrol_the_ordinary(&class);
    class.grade(&["--rubric", "rubric.toml"]).success();
    browser.emulate(1280, 800, "light");

    index::puts_first_who_needs_a_human(&mut browser, &class);
    index::counts_scores_checks_and_mistakes(&mut browser);
    index::sorts_searches_and_links(&mut browser, &class, 300);
    index::keeps_its_view_on_the_way_back(&mut browser, &class);
    feedback::says_what_the_text_says(&mut browser, &class);
    feedback::draws_the_attack(&mut browser, &class);
    feedback::draws_blocked_squares(&mut browser);
    feedback::marks_the_line_at_fault(&mut browser, &class);
    feedback::shows_any_code_and_readme_as_text(&mut browser, &class);
    both_fit_a_phone_in_the_dark(&mut browser, &class);

    let results = class.results();
    index::shows_faults_and_the_race(&mut browser, &class, results.clone());
    report_on(&class, &tenfold(results));
    index::sorts_searches_and_links(&mut browser, &class, 3000);
    assert_eq!(browser.errors, [""; 0]);
}

#[test]
fn the_pages_are_the_same_bytes_on_every_run() {
    let pages = || {
        let class = Class::new();
        class.submit("a", 1, &[(1, "not Rust".into())]);
        class.write("class/b.zip", b"PK\x03\x04 cut short");
        class.grade(&[]).success().stdout(predicates::str::contains("grades/index.html"));
        ["index.html", "students/a/feedback.html"].map(|page| class.read(&format!("grades/{page}")))
    };
    assert!(pages() == pages());
}

/// Writes the class's files again, for results that would take long to come by.
fn report_on(class: &Class, results: &Results) {
    let out = OutFolder::open(&class.path("grades")).unwrap();
    report::write_class(&out, results, &Scheme::new(STEPS)).unwrap();
}

fn tenfold(mut results: Results) -> Results {
    let ordinary = results.students.iter().filter(|row| row.student.name.starts_with("sample"));
    let copies = ordinary.cycle().zip(ORDINARY..).take(9 * results.students.len());
    let renamed = |(row, number): (&Row, usize)| {
        let name = format!("sample {number}");
        Row { student: Student::new(Platform::Plain, &name, &name), ..row.clone() }
    };
    let copies: Vec<Row> = copies.map(renamed).collect();
    results.students.extend(copies);
    results
}

/// Eight students, each with something particular.
fn enrol_the_unusual(class: &Class) {
    class.submit(HOSTILE, 2, &[]);
    class.write(&format!("class/{HOSTILE}/README.md"), format!("\n</pre><script>{HOSTILE}"));
    class.submit("Łukasz O’Sample (2)", 1, &[]);
    let panics = edited(2, "queen_row.abs_diff(row)", "(queen_row - row)");
    class.submit("panics", 2, &[(2, panics)]);
    class.submit("typo", 1, &[(1, reference(1) + "fn broken() -> u8 { \"</pre>\" }\n")]);
    class.submit("noise", 1, &[]);
    for (name, code) in feedback::noise() {
        class.write(&format!("class/noise/step1-board/src/{name}"), code);
    }
    Sample::stubs().write(&class.path("class/idle"));
    class.write("class/cut.zip", b"PK\x03\x04 cut short");
    class.submit("excused", 1, &[]);
    for name in ["Łukasz O’Sample (2)", "panics", "typo", "noise", "excused"] {
        class.write(&format!("class/{name}/README.md"), "Mine.");
    }
    class.write("grades/marks/a.csv", "student,comment\npanics,<script>Nearly</script>\n");
    let exception = "[students.excused]\noverride = 100\nreason = \"<b>ill</b>\"";
    class.write("rubric.toml", format!("seed = {SEED}\nnear_miss = 0\n{exception}"));
}

/// In turn: two steps right, a diagonal missed, one step right, a diagonal missed.
fn enrol_the_ordinary(class: &Class) {
    let mut wrong = samples::wrong().into_iter();
    let missed = wrong.find(|sample| sample.name == "2-no-rising-diagonal").unwrap();
    for number in 0..ORDINARY {
        let own = (number % 2 == 1).then(|| (2, missed.steps[&2]["lib.rs"].clone()));
        class.submit(
            &format!("sample {number}"),
            if number % 4 == 2 { 1 } else { 2 },
            own.as_slice(),
        );
        class.write(&format!("class/sample {number}/README.md"), "Mine.");
    }
}

fn both_fit_a_phone_in_the_dark(browser: &mut Browser, class: &Class) {
    browser.emulate(360, 700, "dark");
    for page in ["index.html", "students/panics/feedback.html"] {
        browser.open(&class.path("grades").join(page));
        assert_eq!(browser.eval("document.documentElement.scrollWidth"), 360, "{page}");
        let background = browser.eval("getComputedStyle(document.body).backgroundColor");
        assert_eq!(background, "rgb(20, 23, 29)");
    }
    browser.open(&class.path("grades/index.html"));
    let corner = browser.eval(
        "const sheet = document.querySelector('.sheet'); sheet.scrollTo(300, 900);
         const [box, name, head] = [sheet, ...['tbody th', 'thead'].map(it => sheet.querySelector(it))]
             .map(it => it.getBoundingClientRect());
         [sheet.scrollLeft, Math.round(name.left - box.left), Math.round(head.top - box.top)]",
    );
    assert_eq!(corner, json!([300, 1, 1]));
    browser.emulate(1280, 800, "light");
}

/// The text of each element that matches a CSS selector and is laid out, on one line.
fn texts(browser: &mut Browser, selector: &str) -> Vec<String> {
    let found = browser.eval(&format!(
        "[...document.querySelectorAll({})].filter(it => it.checkVisibility())
            .map(it => it.innerText.trim().split(/\\s+/).join(' '))",
        json!(selector)
    ));
    serde_json::from_value(found).unwrap()
}
