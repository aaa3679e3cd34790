//! `index.html`.

use pretty_assertions::assert_eq;
use queens_checks::text::escape_controls;
use queens_grader::results::{Finish, RaceResult, Results, Status};
use queens_xtask::browser::Browser;
use serde_json::json;

use super::{HOSTILE, report_on, texts};
use crate::class::Class;

pub fn puts_first_who_needs_a_human(browser: &mut Browser, class: &Class) {
    browser.open(&class.path("grades/index.html"));
    assert_eq!(texts(browser, "h2")[0], "Needs your attention 151 of 300 students");
    assert_eq!(
        texts(browser, "#attention h3"),
        [
            "1 No score: could not be read",
            "1 A zero from a compile error",
            "1 Any other zero for work that was begun",
            "1 Nothing begun",
            "147 Near misses",
            "1 No README",
            "1 Overridden"
        ]
    );
    assert_eq!(texts(browser, "#attention a")[..4], ["cut", "typo", "panics", "idle"]);
    assert_eq!(texts(browser, ".stake")[1], "At stake: up to 10 points.");
    assert!(browser.text(".reason").ends_with("it is cut short or damaged"));
    assert!(browser.text("#attention").contains("by the instructor: <b>ill</b>"));
}

pub fn counts_scores_checks_and_mistakes(browser: &mut Browser) {
    // 146 miss a diagonal and have 25. Below them are 73 + 3 with step 1 alone, and two zeros.
    assert_eq!(texts(browser, ".spread dd")[..3], ["299", "1", "25"]);
    let bars = ["2", "76", "146", "74", "0", "0", "0", "0", "0", "0", "1"];
    assert_eq!(texts(browser, ".histogram b"), bars);
    // 74 of the 221 who began step 2.
    assert!(texts(browser, ".rates li").contains(&"works with many queens 33%".into()));
    assert_eq!(
        texts(browser, ".mistake h3")[..2],
        ["146 A whole line is not checked", "1 A usize goes below zero"]
    );
    assert_eq!(
        browser.eval("document.querySelector('.mistake').querySelectorAll('.ray').length"),
        1
    );
    browser.click(".mistake button");
    assert_eq!(browser.text("#shown"), "146 of 300");
    assert_eq!(texts(browser, ".total"), ["25"; 100]);
    browser.click("#rest");
    assert_eq!(texts(browser, ".total"), ["25"; 146]);
}

pub fn sorts_searches_and_links(browser: &mut Browser, class: &Class, size: usize) {
    browser.open(&class.path("grades/index.html"));
    assert_eq!(browser.text("#shown"), format!("{size} of {size}"));
    browser.click("thead th:nth-child(2) button");
    assert_eq!(texts(browser, ".total")[..4], ["–", "0", "0", "10"]);
    browser.press(" ");
    assert_eq!(texts(browser, "#class tbody a")[0], "excused");
    browser.click("thead button");
    let names = texts(browser, "#class tbody a");
    assert!(names.windows(2).any(|pair| pair == ["sample 9", "sample 10"]), "{names:?}");

    browser.call("Emulation.setEmulatedMedia", json!({"media": "print"}));
    let laid_out = "getComputedStyle(document.querySelector('tbody').lastElementChild).display";
    assert_eq!(browser.eval(laid_out), "table-row");
    browser.call("Emulation.setEmulatedMedia", json!({"media": ""}));

    for (typed, name) in
        [("LUKASZ o'sample", "Łukasz O’Sample (2)"), ("onerror", &escape_controls(HOSTILE))]
    {
        browser.open(&class.path("grades/index.html"));
        browser.click("#search");
        typed.chars().for_each(|key| browser.press(&key.to_string()));
        assert_eq!(texts(browser, "#class tbody a"), [name]);
        assert_eq!(browser.eval("document.images.length"), 0);
        let target = browser.eval("document.querySelector('#class tbody a').href");
        browser.open(target.as_str().unwrap().strip_prefix("file://").unwrap().as_ref());
        assert_eq!(browser.text("h1"), format!("Eight queens: feedback for {name}"));
    }
}

pub fn keeps_its_view_on_the_way_back(browser: &mut Browser, class: &Class) {
    browser.open(&class.path("grades/index.html"));
    browser.click(".mistake button");
    browser.click("#search");
    "sample 2".chars().for_each(|key| browser.press(&key.to_string()));
    (0..2).for_each(|_| browser.click("thead button"));
    let shown = texts(browser, "#class tbody a");
    assert_eq!(shown[..2], ["sample 291", "sample 289"]);
    browser.open(&class.path("grades/students/panics/feedback.html"));
    browser.back();
    assert_eq!(texts(browser, "#class tbody a"), shown);
    assert!(texts(browser, "td.remarks")[0].ends_with("steps 3, 4, 5 not begun"));
}

/// These take a broken machine, a hang or a race to come by, so the results are edited instead.
pub fn shows_faults_and_the_race(browser: &mut Browser, class: &Class, mut results: Results) {
    results.students.retain(|row| row.student.name.starts_with("sample"));
    results.students.truncate(40);
    for (number, row) in results.students.iter_mut().enumerate() {
        row.notes.push(format!("note {}", number % 8));
        let speed = (number / 2) as f64;
        let finish = if number == 0 { Finish::Stopped("why".into()) } else { Finish::Speed(speed) };
        row.race = Some(RaceResult { par: 30.0, finish });
    }
    results.students[3].student.name = results.students[0].student.name.clone();
    results.students[1].status = Status::Fault("the disk is full".into());
    results.students[2].steps[2].judged.judgement.has_hung = true;
    report_on(class, &results);

    browser.open(&class.path("grades/index.html"));
    assert_eq!(
        texts(browser, "#attention h3"),
        [
            "1 The grader failed",
            "1 A zero from a time or memory limit",
            "20 Near misses",
            "40 Notes on how it was read"
        ]
    );
    let notes = texts(browser, "#attention article:last-child li");
    assert!(
        notes[0].starts_with("note 0 sample 0 (sample 0), ") && notes[0].ends_with(" and 1 more"),
        "{notes:?}"
    );
    assert_eq!(notes[5..], ["and 3 more in the table"]);
    assert_eq!(texts(browser, ".racers b")[..4], ["30.00×", "19.00×", "19.00×", "18.00×"]);
    assert_eq!(texts(browser, ".racers .soft")[..3], ["1", "1", "3"]);
    assert_eq!(texts(browser, "#race summary"), ["29 more", "1 without a time"]);
}
