//! From a messy download, through `grade`, to the files that the platform takes back.

use std::path::Path;

use super::*;

fn solutions(steps: &[&str]) -> Files {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../solutions");
    let lib = |step| format!("{step}/src/lib.rs");
    Files(steps.iter().map(|step| (lib(step), fs::read(folder.join(lib(step))).unwrap())).collect())
}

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

    let term = Term(TempDir::new().unwrap());
    Files::one("download.zip", download.zip()).write(&term.0);
    let mut grade = cargo_bin_cmd!("queens-grader");
    grade
        .current_dir(&term.0)
        .args(["grade", "download.zip", "--no-sandbox", "--jobs=1"])
        .assert()
        .success();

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
