//! From a messy download, through `grade`, to the files that the platform takes back.

use super::*;

#[test]
fn a_messy_moodle_download_becomes_a_worksheet_and_feedback() {
    let work = || solutions(&["step1-board", "step2-is-safe"]);
    let in_utf16 = work().0.into_iter().map(|(path, text)| {
        let text = format!("\u{feff}{}", String::from_utf8(text).unwrap().replace('\n', "\r\n"));
        (
            path.to_uppercase().replace('/', "\\"),
            text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        )
    });
    let repository = solutions(&["step1-board"]).under("exercises").and(work().under("solutions"));
    let uploads = [
        work().tar_gz(),
        Files::one("Übung/inner.zip", Files(in_utf16.collect()).zip())
            .with("__MACOSX/._x", "")
            .zip(),
        repository.under("queens").zip(),
        b"%PDF-1.7".to_vec(),
    ];
    let named = |(upload, n)| (format!("Sample Student_{n}_assignsubmission_file/PA0.tar"), upload);
    let download = Files(uploads.into_iter().zip(1..).map(named).collect());

    let term = Term::from_download(&download);
    let (worksheet, expected) = before_and_after(
        "Identifier,Grade,Maximum Grade\nParticipant 1,{7},20\nParticipant 2,{7},20\n\
         Participant 3,{2},20\nParticipant 4,,20\nParticipant 5,,20\n",
    );
    let filled = term.try_fill(worksheet, &["--feedback-zip", "feedback.zip"]).unwrap();
    assert_eq!(filled.text(), expected);
    filled.assert_says("PA0.tar is a PDF");
    let feedback = fs::File::open(term.0.path().join("feedback.zip")).unwrap();
    assert_eq!(zip::ZipArchive::new(feedback).unwrap().len(), 4);
}

#[test]
fn a_student_number_in_a_brightspace_name_tells_namesakes_apart() {
    let term = Term::downloaded(&[
        "41-620 - Sample Ann 101234567 - Jan 31, 2030 958 PM/PA0.tar",
        "42-620 - N0123456 - Bo Sample- 31 January, 2030 958 PM - PA0.tar",
        "43-620 - Sample Cy 101234569- Jan 31, 2030 958 PM - PA0.tar",
        "44-620 - Team 2030 - Jan 31, 2030 958 PM/PA0.tar",
    ]);
    term.assert_fills(
        "OrgDefinedId,Last Name,First Name,PA0 Points Grade,End-of-Line Indicator\n\
         #101234560,Sample,Ann,,#\n#101234567,Sample,Ann,{10},#\n#N0123456,Sample,Bo,{10},#\n\
         #101234561,Sample,Cy,,#\n#2030,Sample,Di,,#\n",
    );
    term.assert_fills("Username,Last Name,First Name,PA0\nbo,Sample,Bo,{10}\n");
}

#[test]
fn a_canvas_groups_grade_goes_to_its_member_and_not_to_its_number() {
    Term::downloaded(&["team_1_4101_90701_PA0.tar"])
        .assert_fills("Student,ID,PA0 (5)\nSample Ann,1,\nSample Bo,4101,{10}\n");
}
