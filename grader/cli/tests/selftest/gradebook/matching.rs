use super::*;

#[test]
fn canvas_is_matched_by_id_and_everybody_else_is_listed() {
    let students = [
        ("41", "sample", Some(85.0)),
        ("42", "sample", Some(0.0)),
        ("43", "cy", None),
        ("9", "di", Some(70.0)),
    ];
    let filled = Term::of(Platform::Canvas, &students).assert_fills(
        "Student,ID,SIS User ID,SIS Login ID,Section,PA01 (511),PA0 (512),Current Score\n\
         ,,,,,,Manual Posting,\n    Points Possible,,,,,20.00,100.00,(read only)\n\
         \"Sample, Ann\",42,41,ann2,A,1,{0},\n\
         \"Sample, Ann\",41,0042,ann,A,=1+1,{85},\n\
         Cy,43,,cy,A,,,\n\
         Di,44,9,di,A,,,\n",
    );
    filled.assert_says("Filled \"PA0 (512)\" for 2 of 4 students.");
    filled.assert_says("not in the export (1):\n  di (9): 70\n");
    filled.assert_says("left as it was (1):\n  cy (43): unreadable: a PDF\n");
    filled.assert_says("with no submission (1):\n  Di (44)\n");
}

#[test]
fn moodle_is_matched_by_participant_number() {
    Term::of(Platform::Moodle, &[("73", "Participant", Some(85.5))]).assert_fills(
        "\u{feff}Identifier,Status,Grade,Maximum Grade,Last modified (grade),Feedback comments\n\
         Participant 73,Submitted,{85.5},100.00,-,\"Two\nlines\"\n\
         Participant 730,,,100.00,-,\n",
    );
}

#[test]
fn a_moodle_worksheet_in_another_language_needs_its_column_named() {
    let term = Term::of(Platform::Moodle, &[("73", "Sample Ann", Some(85.0))]);
    let export =
        "ID,Vollständiger Name,Bewertung,Bestwertung\nTeilnehmer/in73,Sample Ann,,\"10,00\"\n";
    term.assert_refused(export, &[], "--column");
    let filled = term.try_fill(export, &["--column", "Bewertung"]).unwrap();
    assert!(filled.text().ends_with("Sample Ann,\"8,5\",\"10,00\"\n"));
}

#[test]
fn blackboard_is_matched_by_username() {
    Term::of(Platform::Blackboard, &[("s_ann", "Sample Ann", Some(85.0))]).assert_fills(
        "\"Last Name\",\"Username\",\"Total [Total Pts: up to 10 Score] |1\",\"HW [Total Pts: 10 Score] |2\"\r\n\
         \"Sample\",\"S_Ann\",\"\",\"{8.5}\"\r\n\
         \"Sample\",\"s_ann2\",\"\",\"\"\r\n",
    );
}

#[test]
fn brightspace_is_matched_by_name_but_never_between_namesakes() {
    let students = [
        ("41", "Ann Sample", Some(85.0)),
        ("42", "Bo Twin", Some(1.0)),
        ("43", "Cy Twin", Some(2.0)),
        ("44", "Cy Twin", Some(3.0)),
    ];
    let filled = Term::of(Platform::Brightspace, &students).assert_fills(
        "OrgDefinedId,Last Name,First Name,PA0 Points Grade <Numeric MaxPoints:10 Weight:5>,End-of-Line Indicator\n\
         #900,Sample,Ann,{8.5},#\n#901,Twin,Bo,,#\n#902,Twin,Bo,,#\n#903,Twin,Cy,,#\n#41,Other,Di,,#\n",
    );
    filled.assert_says("whose row is whose (3):\n  Bo Twin (42): 0.1 (line 3 or 4)\n");
    filled.assert_says("Matched by name");
}

#[test]
fn brightspace_ids_count_where_the_export_evidently_shares_them() {
    let students = [("41", "Bo Twin", Some(1.0)), ("42", "Bo Twin", Some(2.0))];
    Term::of(Platform::Brightspace, &students).assert_fills(
        "OrgDefinedId,PA0 Points Grade,End-of-Line Indicator\n#0042,{2},#\n#0041,{1},#\n",
    );
}

#[test]
fn a_student_number_is_not_taken_for_a_canvas_id() {
    let by_email = Student {
        aliases: vec!["bo@example.edu".into()],
        ..Student::new(Platform::Gradescope, "7", "Sample Bo")
    };
    let students = [
        (Student::new(Platform::Gradescope, "0041", "Sample Ann"), Some(1.0)),
        (by_email, Some(2.0)),
    ];
    Term::graded(students).assert_fills(
        "Student,ID,SIS User ID,SIS Login ID,PA0 (5)\nA,7,41,ann,{1}\nB,41,,BO@example.edu,{2}\n",
    );
}

#[test]
fn ids_that_differ_only_in_leading_zeros_are_never_mixed_up() {
    let term = Term::of(Platform::Plain, &[("041", "041", Some(1.0)), ("41", "41", Some(2.0))]);
    term.assert_fills("Student ID,PA0\n41,{2}\n041,{1}\n");
    term.assert_fills("Student ID,PA0\n41,\n41,\n").assert_says("whose row is whose (2)");
}

#[test]
fn an_export_of_another_class_is_refused() {
    let term = Term::of(Platform::Canvas, &[("41", "sample", Some(1.0))]);
    term.assert_refused("Student,ID,PA0 (5)\nsample,7,\n", &[], "like 41 in the grades and 7 here");
}

#[test]
fn a_heading_may_hold_another_separator() {
    Term::of(Platform::Blackboard, &[("ann", "Sample Ann", Some(85.0))]).assert_fills(
        "\"Username\"\t\"Lab 1, part 2 [Total Pts: 5 Score] |1\"\t\"PA0 [Total Pts: 10 Score] |2\"\n\
         \"ann\"\t\"\"\t\"{8.5}\"\n",
    );
}

#[test]
fn an_accent_is_the_same_however_it_is_written() {
    for (ours, theirs) in [("Zoë", "Zoe\u{308}"), ("Zoe\u{308}", "ZOË")] {
        Term::of(Platform::Brightspace, &[("14", &format!("{ours} Sample"), Some(85.0))])
            .assert_fills(&format!(
                "OrgDefinedId,Last Name,First Name,PA0 Points Grade\n\
                 #4,Sample,{theirs},{{85}}\n#5,Sample,Zoe,\n"
            ));
    }
}

#[test]
fn a_platforms_own_number_counts_in_another_table_where_the_name_agrees() {
    let term = Term::of(Platform::Canvas, &[("41", "sampleann", Some(85.0))]);
    for id in ["ID", "Student ID"] {
        term.assert_fills(&format!("{id},Name,PA0\n40,Ann Sample,\n41,Ann Sample,{{85}}\n"));
        term.assert_fills(&format!("{id},Name,PA0\n41,Bo Sample,\n7,Ann Sample,{{85}}\n"));
        let cause = "41 is sampleann in the grades, but line 2 has";
        let another = format!("{id},Name,PA0\n41,Bo Sample,\n");
        term.assert_refused(&another, &[], &format!("{cause} Bo Sample"));
        term.assert_refused(&format!("{id},PA0\n41,\n"), &[], &format!("{cause} no name"));
    }
}
