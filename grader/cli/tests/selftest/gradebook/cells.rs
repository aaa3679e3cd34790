use super::*;

fn ann_with(total: f64) -> Term {
    Term::of(Platform::Plain, &[("41", "41", Some(total))])
}

fn canvas(maximum: &str, cell: &str) -> String {
    format!("Student;ID;PA0 (5)\nPoints Possible;;{maximum}\nSample;41;{cell}\n")
}

#[test]
fn grades_are_scaled_to_the_columns_maximum() {
    let term = ann_with(85.0);
    term.assert_fills(&canvas("10.00", "{8.5}")).assert_says("out of 10 and the rubric out of 100");
    term.assert_fills(&canvas("12,50", "{10,63}"));
    term.assert_fills(&canvas("2,000.00", "{1700}"));
    term.assert_fills(&canvas("0", "{85}"));
    for unclear in ["1,000", "#REF!", "about 10", "1 2 3", "1.2.3"] {
        term.assert_refused(&canvas(unclear, ""), &[], "cannot tell the maximum");
    }
    term.assert_fills("Student,ID,PA0 (5)\nSample,41,{85}\nMean,,7\n").assert_says("no maximum");
}

#[test]
fn a_maximum_is_read_in_any_number_format() {
    let term = ann_with(85.5);
    let cases = [
        ("100.000", "{85.5}"),
        ("100,000", "{85,5}"),
        ("1.0000E+02", "{85.5}"),
        ("1,00E+01", "{8,55}"),
        ("10.00000", "{8.55}"),
        ("1 000", "{855}"),
        ("1.000,00", "{855}"),
    ];
    for (maximum, grade) in cases {
        term.assert_fills(&canvas(maximum, grade));
        term.assert_fills(&format!("Username\tPA0 [Total Pts: {maximum} Score] |1\n41\t{grade}\n"));
    }
}

#[test]
fn a_maximum_with_two_readings_is_settled_by_other_numbers_or_by_an_option() {
    let term = ann_with(85.0);
    let beside = |other, grade| {
        format!("Student;ID;Lab (4);PA0 (5)\nPoints Possible;;{other};1,000\nSample;41;;{grade}\n")
    };
    term.assert_fills(&beside("20.00", "{850}"));
    term.assert_fills(&beside("20,00", "{0,85}"));
    term.assert_refused(&beside("20", ""), &[], "--maximum 1000 or --maximum 1");
    term.assert_fills_with(&beside("20", "{850}"), &["--maximum", "1000"]);
    term.assert_fills_with(&canvas("#REF!", "{17}"), &["--maximum", "20"]);
}

#[test]
fn a_bonus_is_cut_only_for_moodle() {
    let term = ann_with(110.0);
    term.assert_fills(&canvas("100", "{110}"));
    term.assert_fills("Identifier,Grade,Maximum grade\nParticipant 41,{10},10\n")
        .assert_says("41: 11");
}

#[test]
fn an_earlier_grade_is_replaced_aloud_and_an_excuse_stays() {
    let term = ann_with(85.0);
    term.assert_fills(&canvas("100", "EX")).assert_says("Excused");
    let filled = term.fill(canvas("100", "70"));
    assert_eq!(filled.text(), canvas("100", "85"));
    filled.assert_says("41: 70 is now 85");
    Term::of(Platform::Plain, &[("41", "41", None)]).assert_fills(&canvas("100", "70"));
}

#[test]
fn an_unclear_column_is_asked_for() {
    let term = ann_with(85.0);
    let export = "Student,ID,Quiz (1),Quiz (2),Lab (3)\nSample,41,,,\n";
    term.assert_refused(export, &[], "--column:\n  Quiz (1)\n  Quiz (2)\n  Lab (3)");
    term.assert_refused(export, &["--column", "quiz"], "in full");
    term.assert_refused(export, &["--column", "ID"], "no column is called");
    for (column, row) in [("lab", "41,,,85\n"), ("Quiz (2)", "41,,85,\n")] {
        assert!(term.try_fill(export, &["--column", column]).unwrap().text().ends_with(row));
    }
}

#[test]
fn a_column_that_takes_no_points_is_refused() {
    let term = ann_with(85.0);
    term.assert_refused(
        "Identifier,Grade,Scale\nParticipant 41,,Pass\n",
        &[],
        "does not hold points",
    );
    term.assert_refused(
        "Username,PA0 [Total Pts: 10 Letter] |1\n41,\n",
        &[],
        "does not hold points",
    );
}
