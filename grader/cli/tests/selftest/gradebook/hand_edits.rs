//! A `grades.csv` that somebody opened in a spreadsheet.

use super::*;

const EXPORT: &str = "Student ID,PA0\n0041,{85.5}\n";
const HEADER: &str = "student,name,total,max,late,status\n";
const ROWS: &str = "0041,Sample Ann,85.5,100,no,graded\n\
                    1234567890123456,Sample Bo,70,100,no,graded\n\
                    Zoë,Zoë,,100,no,unreadable: a PDF\n";

fn term_with(sheet: impl AsRef<[u8]>) -> Term {
    let students = [
        ("0041", "Sample Ann", Some(85.5)),
        ("1234567890123456", "Sample Bo", Some(70.0)),
        ("Zoë", "Zoë", None),
    ];
    let term = Term::of(Platform::Plain, &students);
    fs::write(term.0.path().join("grades/grades.csv"), sheet).unwrap();
    term
}

#[test]
fn an_edit_stops_the_command_until_it_is_an_override() {
    let term = Term::downloaded(&["ann.tar", "bo.tar"]);
    let path = term.0.path().join("grades/grades.csv");
    let sheet = fs::read_to_string(&path).unwrap();
    let export = "Username,PA0\nann,\nbo,\n";
    let edits = [
        ("bo,bo,10,100,10,", "bo,bo,10,100,9,", "bo: step1 on line 3 is 9, and was 10"),
        ("bo,bo,10,", "bo,bo,55,", "bo: total on line 3 is 55, and was 10"),
    ];
    for (old, new, cause) in edits {
        fs::write(&path, sheet.replace(old, new)).unwrap();
        term.assert_refused(export, &[], cause);
    }
    term.assert_refused(export, &[], "as an override");

    Files::one("rubric.toml", "[students.bo]\noverride = 55\nreason = \"Regraded\"\n")
        .write(&term.0);
    term.grade(&["--rubric", "rubric.toml"]);
    term.assert_fills("Username,PA0\nann,{10}\nbo,{55}\n");
}

#[test]
fn each_kind_of_edit_is_named() {
    let edits = [
        ("Zoë,,", "Zoë,0,", "Zoë: total on line 4 is 0, and was empty"),
        ("85.5", "", "0041: total on line 2 is empty, and was 85.5"),
        ("85.5,100,no", "85.5,100,yes", "0041: late on line 2 is yes"),
        (
            "1234567890123456,Sample Bo,70",
            "1.23457E+15,Sample Bo,71",
            "3456: total on line 3 is 71",
        ),
        ("0041", "0042", "0041: student on line 2 is 0042"),
        ("0041,Sample Ann,85.5,100,no,graded\n", "", "0041: the row is gone"),
        ("PDF\n", "PDF\ncy,Sample Cy,50\n", "cy: line 5 is new"),
        ("total", "mine", "lost its student or total column"),
    ];
    for (old, new, cause) in edits {
        term_with(format!("{HEADER}{ROWS}").replace(old, new)).assert_refused(EXPORT, &[], cause);
    }
}

#[test]
fn saving_it_again_is_no_edit() {
    let sheet = "Spring;;\r\nStudent;Name;Total;Max\r\nZoë;Zoë;;100,00\r\n\
                 1,23457E+15;Sample Bo;70,00;100,00\r\n41;Sample Ann;85,50;100,00\r\n;Mean;77,75;\r\n";
    term_with(sheet).assert_fills(EXPORT);
    term_with(encoding_rs::WINDOWS_1252.encode(sheet).0).assert_fills(EXPORT);
}

#[test]
fn an_added_column_is_said_to_count_for_nothing() {
    let sheet = format!("{HEADER}{ROWS}").replace("status", "status,bonus");
    term_with(sheet).assert_fills(EXPORT).assert_says("count for nothing: bonus.");
}
