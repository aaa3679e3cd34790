//! Feedback goes back in the form that each platform takes.

use pretty_assertions::assert_eq;

use super::*;

const ZIP: &str = "--feedback-zip feedback.zip";

fn names(class: &Class) -> Vec<String> {
    class.feedback_zip().into_iter().map(|(name, _)| name).collect()
}

#[test]
fn canvas_gets_a_file_of_the_kind_that_the_student_sent() {
    let class = Class::new();
    let download = Files::one("team_1_4101_90701_PA0.tar", work(1).tar())
        .with("team_1_4101_90700_README.md", "")
        .with("bo_4102_90702_PA0.tar.gz", work(1).tar_gz())
        .with("cy_4103_90703_7_PA0.ZIP", work(1).zip())
        .with("di_4104_90704_lib.rs", "");
    class.write("class.zip", download.zip());
    class.run("grade class.zip").success();
    class.fill("Student,ID,PA0 (5)\nBo,4102,\n", ZIP);
    let endings = [
        "1_90701_feedback.tar",
        "2_90702_feedback.gz",
        "3_90703_feedback.zip",
        "4_90704_feedback.rs",
    ];
    assert_eq!(names(&class), endings.map(|ending| format!("student_410{ending}")));

    let files = Vec::from_iter(class.feedback_zip().into_iter().map(|(_, content)| content));
    let page = |id: &str| class.read(&format!("grades/students/{id}/feedback.html"));
    let untarred = |bytes: &mut dyn Read| {
        std::io::read_to_string(
            tar::Archive::new(bytes).entries().unwrap().next().unwrap().unwrap(),
        )
        .unwrap()
    };
    assert!(untarred(&mut &files[0][..]) == page("4101"));
    assert!(untarred(&mut flate2::read::GzDecoder::new(&files[1][..])) == page("4102"));
    assert!(unzipped(files[2].clone()) == [("feedback.html".into(), page("4103").into())]);
    assert!(files[3] == class.feedback("4104").as_bytes());
}

#[test]
fn a_brightspace_group_gets_its_members_grades_and_its_feedback() {
    let class = Class::new();
    let (group, alone) =
        ("41-620 - Group 1 - Jan 31, 2030 958 PM", "42-620 - Cy Sample - Jan 31, 2030 958 PM");
    class.download(
        "class.zip",
        &[(&format!("{group}/PA0.tar"), 1), (&format!("{alone} - PA0.tar"), 2)],
    );
    class.write("grades/marks/groups.csv", "student,same_as\n0071,41\n0072,41\n");
    class.run("grade class.zip").success();
    let export = "OrgDefinedId,Last Name,First Name,PA0 Points Grade,End-of-Line Indicator\n#0071,Sample,Ann,,#\n#0072,Sample,Bo,,#\n#0073,Sample,Cy,,#\n";
    assert_eq!(class.fill(export, ZIP).0, export.replace("Cy,", "Cy,35").replace(",,", ",10,"));
    assert_eq!(
        names(&class),
        [format!("{group}/feedback.html"), format!("{alone} - feedback.html")]
    );
}

#[test]
fn a_moodle_partner_who_uploaded_nothing_gets_feedback_too() {
    let class = Class::new();
    class.download("class.zip", &[("Ann Sample_71_assignsubmission_file/PA0.tar", 1)]);
    class.write("grades/marks/pairs.csv", "student,same_as\n72,71\n");
    class.run("grade class.zip").success();
    let export =
        "Identifier,Full name,Grade\nParticipant 71,Ann Sample,\nParticipant 72,Bo Sample,\n";
    assert_eq!(class.fill(export, ZIP).0, export.replace(",\n", ",10\n"));
    assert_eq!(names(&class)[1], "Participant_72_assignsubmission_file_/feedback.html");
}

#[test]
fn blackboard_gets_the_text_in_its_column_and_nobodys_words_are_lost() {
    let class = Class::new();
    class.download(
        "class.zip",
        &[
            ("PA0_ann_attempt_2030-01-31-23-58-07_PA0.tar", 1),
            ("PA0_bo_attempt_2030-01-31-23-58-07_PA0.tar", 1),
        ],
    );
    class.write("grades/marks/pairs.csv", "student,comment,same_as\nann,<b>Très</b>,\ncy,,ann\n");
    class.run("grade class.zip").success();
    let export = "Username,PA0 [Total Pts: 100 Score] |9,Feedback to Learner,Feedback Format\nann,,,\nbo,,Mine,SMART_TEXT\ncy,,,\n";
    let (filled, said) = class.fill(export, "");
    let lines = Vec::from_iter(filled.lines());
    for line in [lines[1], lines[3]] {
        assert!(
            line.contains(",10,\"<pre>Eight queens") && line.ends_with("</pre>\",HTML"),
            "{line}"
        );
        assert!(line.contains("&#60;b&#62;Tr&#232;s"), "{line}");
    }
    assert!(lines[2] == "bo,10,Mine,SMART_TEXT" && said.contains("left as it was (1):\n  bo"));
    class.write("grades/marks/pairs.csv", "student,comment,same_as\nann,Other,\ncy,,ann\n");
    class.run("grade").success();
    assert!(class.fill(&filled, "").0.contains("Other"));
    class
        .run(&format!("gradebook export.csv --out other.csv {ZIP}"))
        .code(1)
        .stderr(contains("For Blackboard"));
}
