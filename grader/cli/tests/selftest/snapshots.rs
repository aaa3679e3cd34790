//! Exact outputs. After a change that is meant, `cargo insta review` shows each and takes it in.

use insta::assert_snapshot;
use reference_printer::{all_solutions_text, one_solution_text};

use crate::class::{Class, edited};

#[test]
fn the_matrices() {
    // insta trims white space at the end, where the format has some.
    assert_snapshot!("one_board", one_solution_text(8) + "<end>");
    assert_snapshot!("all_92", all_solutions_text(8) + "<end>");
    assert_snapshot!("no_solution", one_solution_text(3) + "<end>");
}

#[test]
fn what_a_run_writes() {
    let class = Class::new();
    class.submit("sample-right", 5, &[]);
    let no_columns = edited(2, "same_col || ", "");
    class.submit(
        "sample-wrong",
        5,
        &[(2, no_columns), (5, edited(5, "join(\"\\n\")", "concat()"))],
    );
    class.write("class/sample-wrong/README.md", "From a sample student.");
    class.write("class/sample-scan.pdf", "%PDF-1.7");
    let summary = class.grade(&[]).success().get_output().stdout.clone();
    assert_snapshot!("summary", String::from_utf8(summary).unwrap().replace('\\', "/"));
    assert_snapshot!("feedback", class.feedback("sample-wrong"));
    assert_snapshot!("junit", class.read("grades/junit.xml"));
    assert_snapshot!("grades", class.read("grades/grades.csv"));
}
