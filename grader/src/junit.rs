//! `junit.xml`, for CI systems: a test suite for each student, and a test case for each step.

use std::io;

use queens_checks::report::{harmless, headline};
use queens_checks::scheme::Scheme;
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use crate::report::step_text;
use crate::results::{Mark, Results, Row, Status};

type Xml = Writer<Vec<u8>>;

struct Case {
    name: String,
    /// Nothing if it passed.
    trouble: Option<Trouble>,
}

struct Trouble {
    element: &'static str,
    message: String,
    details: String,
}

/// The elements that a case may hold, each with the attribute that counts them.
const COUNTED: [(&str, &str); 3] =
    [("failure", "failures"), ("error", "errors"), ("skipped", "skipped")];

pub fn document(results: &Results, scheme: &Scheme) -> io::Result<Vec<u8>> {
    let mut xml = Writer::new_with_indent(Vec::new(), ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    xml.create_element("testsuites").with_attribute(("name", "Eight queens")).write_inner_content(
        |xml| results.students.iter().try_for_each(|row| write_suite(xml, row, results, scheme)),
    )?;
    Ok(xml.into_inner())
}

fn cases(row: &Row, scheme: &Scheme) -> Vec<Case> {
    if row.status != Status::Graded {
        let (message, details) = (row.status.to_string(), row.status_line());
        let trouble = Some(Trouble { element: "error", message, details });
        return vec![Case { name: "submission".into(), trouble }];
    }
    let case = |mark: &Mark| {
        let step = scheme.assignment().numbered(mark.number)?;
        let trouble = (!scheme.passes(&mark.judgement)).then(|| Trouble {
            // A bonus never turns a build red.
            element: if scheme.worth(step).bonus { "skipped" } else { "failure" },
            message: headline(step, &mark.judgement, scheme),
            details: step_text(step, mark, scheme),
        });
        Some(Case { name: step.name.into(), trouble })
    };
    row.steps.iter().filter_map(|step| case(&step.mark)).collect()
}

fn write_suite(xml: &mut Xml, row: &Row, results: &Results, scheme: &Scheme) -> io::Result<()> {
    let (student, cases) = (text(row.student.id.as_ref()), cases(row, scheme));
    let mut suite = xml.create_element("testsuite").with_attribute(("name", &*student));
    suite = suite.with_attribute(("tests", &*cases.len().to_string()));
    for (element, attribute) in COUNTED {
        let troubles = cases.iter().filter_map(|case| case.trouble.as_ref());
        let count = troubles.filter(|trouble| trouble.element == element).count();
        suite = suite.with_attribute((attribute, &*count.to_string()));
    }
    let properties = [
        ("name", row.student.name.clone()),
        ("total", row.total.map(|total| total.to_string()).unwrap_or_default()),
        ("max", results.max.to_string()),
        ("status", row.status_line()),
    ];
    suite.write_inner_content(|xml| {
        xml.create_element("properties").write_inner_content(|xml| {
            properties.iter().try_for_each(|(name, value)| {
                let attributes = [("name", *name), ("value", &text(value))];
                xml.create_element("property").with_attributes(attributes).write_empty().map(drop)
            })
        })?;
        cases.iter().try_for_each(|case| write_case(xml, &student, case))
    })?;
    Ok(())
}

fn write_case(xml: &mut Xml, student: &str, case: &Case) -> io::Result<()> {
    let attributes = [("classname", student), ("name", &case.name)];
    let element = xml.create_element("testcase").with_attributes(attributes);
    let Some(trouble) = &case.trouble else { return element.write_empty().map(drop) };
    element.write_inner_content(|xml| {
        xml.create_element(trouble.element)
            .with_attribute(("message", &*text(&trouble.message)))
            .write_text_content(BytesText::new(&text(&trouble.details)))
            .map(drop)
    })?;
    Ok(())
}

/// XML cannot hold most control characters, or these two non-characters, even escaped.
fn text(raw: &str) -> String {
    let lines: Vec<String> = raw.lines().map(harmless).collect();
    lines.join("\n").replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
