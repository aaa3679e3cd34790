//! Marking sheets, as people fill them in and spreadsheets save them.

use pretty_assertions::assert_eq;

use super::*;
use crate::property::{for_any, mangled};

const RUBRIC: &str = "manual.style.points = 10\n[students.0041]\nreason = \"See me\"";

fn graded() -> Class {
    let class = Class::new();
    class.download("class.zip", &[("0041.tar", 1), ("b.tar", 2)]);
    class.write("rubric.toml", RUBRIC);
    class.run("grade class.zip --rubric rubric.toml").success();
    class
}

#[test]
fn a_sheet_gives_the_same_marks_however_it_was_saved() {
    let class = graded();
    let in_utf16 = "\u{feff}student\tstyle\tadjust\tcomment\r\n41\t7.5\t−2\tTrès bien\r\n";
    for sheet in [
        "student,style,adjust,comment\n0041,7.5,-2,Très bien\n".into(),
        "\u{feff}Marks for PA0;;;\r\n;;;\r\nSTUDENT;Style (10);Adjust;Comments\r\n41;7,50;-2,00;Très bien\r\n;;;\r\nB;;;\r\n".into(),
        "comment,student,style,adjust,seen\n\"Très bien\",'0041, 7.5 ,'-2,yes\n,41.0,7.5,,\n,left,,,\n".into(),
        in_utf16.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>(),
    ] {
        class.write("grades/marks/Sheet.CSV", sheet);
        class.write("grades/marks/~$Sheet.csv", "A spreadsheet's lock");
        class.run("grade").success().stdout(contains("Not final until marked: b\n"));
        assert_eq!(class.totals(), [15.5, 35.0]);
        assert!(class.tells("0041", "Your marker writes: Très bien Your marker writes: See me"));
    }
    assert!(
        class.tells(
            "b",
            "Total so far: 35 of 110 points. It is not final: style is not marked yet."
        )
    );
}

#[test]
fn a_fault_in_a_sheet_names_its_file_and_row_and_changes_nothing() {
    let class = graded();
    class.write("grades/marks/a.csv", "student,style\nb,5\n");
    for (row, cause) in [
        (&b"b,6,,"[..], "style is 6 for b, but 5 in grades/marks/a.csv, row 2"),
        (b"c,6,,", "no student has the id \"c\""),
        (b"41,11,,", "style is \"11\", and must be a number from 0 to 10"),
        (b"41,-1,,", "style is \"-1\", and must"),
        (b"41,8/10,,", "style is \"8/10\", and must"),
        (b",3,,", "it has marks, but no student"),
        (b"41,3,good,,mostly", "it has more cells than the header"),
        (b"41,3,Tr\xe8s,", "a letter in it cannot be read"),
        (b"c,,,d", "same_as leads to \"d\""),
    ] {
        class.write(
            "grades/marks/b.csv",
            [b"student,style,comment,same_as\n41,,\"Two\nlines\",\n\n", row].concat(),
        );
        class.run("grade").code(1).stderr(contains(format!("grades/marks/b.csv, row 4: {cause}")));
    }
    assert_eq!(class.totals(), [10.0, 35.0]);
}

#[test]
fn partners_share_the_work_the_marks_and_the_exceptions_but_not_the_reasons() {
    let class = graded();
    class.write("grades/marks/a.csv", "student,style,same_as\nb,5,c\nc,,b\nd,8,c\n41,,b\n");
    class.run("grade").success();
    assert_eq!(class.totals(), [40.0, 40.0, 40.0, 43.0]);
    assert!(class.tells("0041", "the work that b handed in counts, and not your own"));
    class.write(
        "rubric.toml",
        format!("{RUBRIC}\n[students.b]\noverride = 70\nreason = \"In hospital\""),
    );
    class.run("grade").success();
    assert!(class.totals() == [70.0; 4] && !class.tells("c", "hospital"));

    class.write("grades/marks/a.csv", "student,same_as\nb,41\n41,b\n");
    class.run("grade").code(1).stderr(contains("both handed in"));
}

#[test]
fn a_mangled_sheet_is_refused_or_gives_points_within_range() {
    let class = Class::new();
    class.download("class.zip", &[("a.tar", 1), ("b.tar", 1)]);
    let sheet =
        "student,style,adjust,comment,same_as\na,7.5,-2,\"Good, mostly\",\nb,10,3,,\nc,,,,a\n";
    let (items, accepted) = ([("style".into(), 10.0.into())].into(), std::cell::Cell::new(0));
    for_any(
        300,
        mangled(sheet, 4, &[",", ";", "\"", "\n", "-", "1e9", "a", "c", "0", "é"]),
        |text| {
            class.write("sheet.csv", text);
            let mut roster = queens_grader::intake::list(
                &class.path(""),
                &["class.zip".into()],
                "grades".as_ref(),
            )
            .unwrap();
            let read = queens_grader::marks::read(
                &[class.path("sheet.csv")],
                (&items, 20.0.into()),
                &mut roster,
                &mut Vec::new(),
            );
            for marks in read.into_iter().flat_map(|all| all.into_values()) {
                accepted.update(|count| count + 1);
                assert!(marks.item("style") <= Some(10.0.into()) && marks.adjust().abs() <= 20.0);
            }
        },
    );
    assert!(accepted.get() > 30);
}

#[test]
fn a_partner_keeps_their_id_whatever_a_spreadsheet_makes_of_it() {
    let class = Class::new();
    class.download("class.zip", &[("ann_41_901_PA0.tar", 1)]);
    class.write("rubric.toml", "late.percent = 10");
    for rows in ["48.0,41.0\n0049,48.0", "48,41\n49.0,48"] {
        class.write("grades/marks/a.csv", format!("student,same_as\n{rows}"));
        let run = class.run("grade class.zip --rubric rubric.toml").success();
        run.stdout(contains("folders or clones").not());
        assert_eq!(["48", "0049"].map(|id| class.total(id)), [Some(10.0); 2]);
    }
    class.write("grades/marks/a.csv", "student,same_as\n48,41");
    class.run("grade").code(1).stderr(contains("0049.\nThey were in the class by a same_as row"));
}

#[test]
fn marks_that_do_not_make_the_total_are_not_lost_from_sight() {
    let class = Class::new();
    class.write("class.zip", Files::one("a.tar", work(1).tar()).with("b.pdf", "%PDF-").zip());
    class.write(
        "rubric.toml",
        "manual.style.points = 10\nstudents.a = { override = 70, reason = \"\" }",
    );
    class.write("grades/marks/a.csv", "student,style\na,7\nb,5");
    let warning = "a.csv, row 3 do not count, as the work could not be read. To give a total, set an `override`";
    class.run("grade class.zip --rubric rubric.toml").success().stdout(contains(warning));
    assert_eq!(class.row("a").manual["style"], 7.0.into());
    assert_eq!([class.total("a"), class.total("b")], [Some(70.0), None]);
}
