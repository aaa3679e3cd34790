//! `feedback.html`.

use pretty_assertions::assert_eq;
use queens_checks::text::escape_controls;
use queens_xtask::browser::Browser;
use serde_json::json;

use super::{HOSTILE, SEED, texts};
use crate::class::Class;

const TRICKY: &str =
    r##"fn f<'a>(c: char) { /* a /* b */ c */ g('"', '\'', r#"x"y"#, "\"//\\", 1) } // end"##;

/// Opens the page, and all that is folded in it.
fn open(browser: &mut Browser, class: &Class, student: &str) -> String {
    let folder = queens_grader::student::StudentId::from(student).folder();
    browser.open(&class.path(format!("grades/students/{folder}/feedback.html")));
    browser.eval("document.querySelectorAll('details').forEach(it => it.open = true)");
    folder
}

pub fn says_what_the_text_says(browser: &mut Browser, class: &Class) {
    for student in ["sample 1", "panics", "typo", "cut", "idle", "excused", HOSTILE] {
        let folder = open(browser, class, student);
        let page = texts(browser, "body").remove(0).replace('`', "");
        let is_drawn = |line: &str| line.chars().all(|c| "0123456789 .Q[]-|/\\".contains(c));
        let mut rest = &page[..];
        for line in class.feedback(&folder).lines().filter(|line| !is_drawn(line)) {
            let words: Vec<&str> = line.trim_start_matches("  - ").split_whitespace().collect();
            let found = rest.split_once(&words.join(" ").replace('`', ""));
            (_, rest) =
                found.unwrap_or_else(|| panic!("{student}: {line:?} is not next in {rest}"));
        }
        let source = class.read(&format!("grades/students/{folder}/feedback.html"));
        assert!(!source.contains(SEED) && !source.contains("sample 2"), "{student}");
    }
}

pub fn draws_the_attack(browser: &mut Browser, class: &Class) {
    open(browser, class, "sample 1");
    assert!(
        class.feedback("sample 1").contains(" 0  .  .  Q\n       1  .  /  .\n       2 [.] .  .")
    );
    let middles = browser.eval(
        "const board = document.querySelector('.light').getBoundingClientRect();
         ['.attacker', '.ray', '.focus'].map(part => {
             const box = document.querySelector(part).getBoundingClientRect();
             return [box.y + box.height / 2 - board.y, box.x + box.width / 2 - board.x]
                 .map(offset => Math.floor(3 * offset / board.width));
         })",
    );
    assert_eq!(middles, json!([[0, 2], [1, 1], [2, 0]]));
    assert!(browser.text(".test").contains("() {\n    let mut board"));
}

pub fn draws_blocked_squares(browser: &mut Browser) {
    let class = Class::new();
    let heedless = "pub fn count(size: usize, _: &[(usize, usize)]) -> u64 {
        [1, 1, 0, 0, 2, 10, 4, 40, 92, 352].get(size).copied().unwrap_or(0)
    }";
    class.submit("heedless", 1, &[]);
    class.write("class/heedless/step8-bitmask/src/lib.rs", heedless);
    class.grade(&[]).success();
    let text = class.feedback("heedless");
    assert!(text.contains("count(4, &[(0, 1)])") && text.contains(" 0  .  #  .  .\n"), "{text}");
    open(browser, &class, "heedless");
    let corner = browser.eval(
        "const { x, y } = document.querySelector('.blocked').getBBox(); [y, x].map(Math.floor)",
    );
    assert_eq!(corner, json!([0, 1]));
}

pub fn marks_the_line_at_fault(browser: &mut Browser, class: &Class) {
    open(browser, class, "panics");
    browser.click(".facts a");
    let marked = browser.text("mark:target");
    assert!(marked.contains("(queen_row - row)") && marked.ends_with("panicked here"), "{marked}");
    open(browser, class, "typo");
    browser.click(".source a");
    assert_eq!(
        browser.text("mark:target"),
        "fn broken() -> u8 { \"</pre>\" }← first compile error"
    );
}

/// Files that no `mod` names, so they may hold anything.
pub fn noise() -> Vec<(String, String)> {
    let pieces: Vec<&str> =
        "\"|'|\\|/*|*/|//|r|b|#|\n|\n\n| |\t|é|👑|fn|1|<b>|&lt;|</pre>|\x1b|\\u{"
            .split('|')
            .collect();
    let mut random = fastrand::Rng::with_seed(8);
    let mut code =
        || (0..random.usize(1..30)).flat_map(|_| random.choice(&pieces).copied()).collect();
    let files =
        (0..crate::property::fuzz_rounds(150)).map(|number| (format!("n{number:06}.rs"), code()));
    files.chain([("tricky.rs".into(), TRICKY.into())]).collect()
}

pub fn shows_any_code_and_readme_as_text(browser: &mut Browser, class: &Class) {
    open(browser, class, "noise");
    let shown = browser
        .eval("[...document.querySelectorAll('.listing')].slice(1).map(it => it.textContent)");
    let as_text = |(_, code): (String, String)| -> String {
        code.lines().map(|line| escape_controls(line) + "\n").collect()
    };
    assert_eq!(shown, json!(noise().into_iter().map(as_text).collect::<Vec<_>>()));
    let mut coloured = |class| texts(browser, &format!("#code details:last-child .{class}"));
    assert_eq!(coloured("comment"), ["/* a /* b */ c */", "// end"]);
    assert_eq!(coloured("text"), [r#"'"'"#, r"'\''", r##"r#"x"y"#"##, r#""\"//\\""#]);
    assert_eq!(coloured("keyword"), ["fn"]);

    open(browser, class, HOSTILE);
    assert!(
        browser.text(".readme").ends_with(&format!("</pre><script>{}", escape_controls(HOSTILE)))
    );
    assert_eq!(browser.eval("document.scripts.length + document.images.length"), 0);
}
