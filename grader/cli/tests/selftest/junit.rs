//! `junit.xml`.

use pretty_assertions::assert_eq;
use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::Event;

use crate::class::{Class, edited};

/// What stands between the brackets of each opening tag.
fn elements(xml: &str) -> Vec<String> {
    let mut reader = Reader::from_str(xml);
    let mut elements = Vec::new();
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) | Event::Empty(tag) => elements.push(tag.to_string()),
            Event::Eof => return elements,
            _ => {}
        }
    }
}

#[test]
fn each_student_is_a_suite_and_each_step_a_case() {
    let class = Class::new();
    let markup = r#"print!("</failure><b>\u{1b}\u{ffff}"); return false;"#;
    class.submit("a&b", 2, &[(2, edited(2, "return false;", markup).replace("    true", markup))]);
    class.write("class/scan.pdf", "%PDF-1.7");
    class.grade_by_checks("[steps.4]\nbonus = true");

    let xml = class.read("grades/junit.xml");
    assert!(!xml.contains("<b>") && unescape(&xml).unwrap().contains("</failure><b>"));
    assert!(!xml.contains(['\u{1b}', '\u{ffff}']));
    let elements = elements(&xml);
    let after = |case: &str| {
        let position =
            elements.iter().position(|element| element.contains(&format!("name={case:?}")));
        elements[position.unwrap() + 1].split(' ').next().unwrap().to_owned()
    };
    let cases = ["step1-board", "step2-is-safe", "step4-all-solutions", "submission"];
    assert_eq!(cases.map(after), ["testcase", "failure", "skipped", "error"]);

    let suites: Vec<_> = elements.iter().filter(|tag| tag.starts_with("testsuite ")).collect();
    assert!(suites[0].contains(r#"name="a&#38;b""#), "{}", suites[0]);
    assert!(suites[0].contains(r#"errors="0" failures="3""#), "{}", suites[0]);
    assert!(suites[1].ends_with(r#"tests="1" skipped="0" errors="1" failures="0""#));
    for total in ["10", ""] {
        assert!(elements.contains(&format!(r#"property name="total" value="{total}""#)));
    }
}
