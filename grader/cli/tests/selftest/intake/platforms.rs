use pretty_assertions::assert_eq;
use queens_grader::student::Submitted;

use super::*;

/// Each student as `id|name|late|submitted|notes|mark`, alike from a zip and from a folder.
fn described(files: Files) -> Vec<String> {
    let [zipped, unzipped] = [Class::in_zip(files.clone()), Class::in_folder(files)].map(|class| {
        let students = class.roster.students().iter().enumerate();
        let lines = students.map(|(index, student)| {
            let submitted = student
                .arrival
                .submitted
                .map(|time| match time {
                    Submitted::Local(time) => time.strftime("%F %T").to_string(),
                    Submitted::Exact(instant) => instant.strftime("%F %T UTC").to_string(),
                })
                .unwrap_or_default();
            let work = class.roster.read(index);
            let mark = work.as_ref().map_or("unreadable", mark);
            let (id, name, notes) = (&student.id, &student.name, student.notes.join("; "));
            format!("{id}|{name}|{}|{submitted}|{notes}|{mark}", student.arrival.late)
        });
        lines.collect::<Vec<_>>()
    });
    assert_eq!(zipped, unzipped);
    zipped
}

fn uploads(names: &[&str]) -> Files {
    let upload =
        |(index, name): (usize, &&str)| (name.to_string(), work(&index.to_string()).tar_gz());
    Files(names.iter().enumerate().map(upload).collect())
}

#[test]
fn canvas() {
    let files = uploads(&[
        "sampleann_41_907_PA0.tar",
        "sampleann_LATE_42_908_PA0.tar-1.gz",
        "de_sample_late_43_909_my_1_2_x_attempt_2030-01-31-23-58-07_PA0.tar",
        "LATE_anon_aB3xZ_910_PA0.tar",
    ]);
    let files = files.with("sampleann_41_911_notes.pdf", "%PDF-").with("sampleé_44_link.html", "");
    let expected = [
        "41|sampleann|false|||0",
        "42|sampleann|true|||1",
        "43|de_sample|true|||2",
        "44|sampleé|false|||unreadable",
        "aB3xZ|anon_aB3xZ|true|||3",
    ];
    assert_eq!(described(files), expected);
}

#[test]
fn of_two_canvas_downloads_the_newer_file_counts() {
    let files = Files::one("1.zip", Files::one("s_LATE_41_1000_PA0.tar", work("new").tar()).zip())
        .with("2.zip", Files::one("s_41_999_PA0.tar", work("old").tar()).zip());
    let class = Class::list(&files, &["1.zip", "2.zip"]);
    assert_eq!(class.rows(), ["41: new"]);
    assert!(class.roster.students()[0].arrival.late);
}

#[test]
fn a_c_file_that_canvas_renamed_gets_its_name_back() {
    let uuid = "-0a1b2c3d-0a1b-4c3d-8e5f-0a1b2c3d4e5f";
    for mark in ["-2", uuid, &format!("-1{uuid}")] {
        let class = Class::in_zip(Files::one(&format!("s_41_907_8queens-one-soln{mark}.c"), ""));
        assert!(class.roster.read(0).unwrap().c_files.contains_key("8queens-one-soln.c"));
        let archives = [format!("a_41_907_PA0{mark}.tar.gz"), format!("b_42_908_PA0.tar{mark}.gz")];
        assert_eq!(
            Class::in_zip(uploads(&[&archives[0], &archives[1]])).rows(),
            ["41: 0", "42: 1"]
        );
    }
}

#[test]
fn a_number_in_a_canvas_groups_name_or_a_files_name_is_no_user_id() {
    let cases: [(&[&str], &[&str]); 8] = [
        (&["team_1_4101_90701_PA0.tar", "team_12_4102_90702_PA0.tar"], &["4101", "4102"]),
        (&["team_1_2_4101_90701_PA0.tar", "team_1_3_LATE_4102_90702_PA0.tar"], &["4101", "4102"]),
        (&["team_1_4101_90701_PA0.tar", "team_1_4101_text.html"], &["4101"]),
        (&["team_2030_4101_90701_PA0.tar", "sample_4102_90702_PA0.tar"], &["4101", "4102"]),
        (&["team_1_4101_90701_PA0.tar", "sample_41_907_PA0.tar"], &["41", "4101"]),
        (&["sample_41_907_2030_PA0.tar"], &["41"]),
        (&["sample_41_90701_101234567_PA0.tar"], &["41"]),
        (&["ann_7_907_2030_PA0.tar", "bo_42_908_PA0.tar"], &["42", "7"]),
    ];
    for (names, ids) in cases {
        assert_eq!(Class::in_zip(uploads(names)).ids(), ids, "{names:?}");
    }
}

#[test]
fn names_that_only_look_like_canvas_stay_apart() {
    let class = Class::in_zip(uploads(&["pa0_2030_11_ann.tar", "pa0_2030_11_bo.tar"]));
    assert_eq!(class.rows(), ["pa0_2030_11_ann: 0", "pa0_2030_11_bo: 1"]);
    let numbered = uploads(&["lab_1_1001_ann.tar", "lab_1_1002_bo.tar", "lab_1_1003_cy.tar"]);
    let class =
        Class::list(&Files::one("cs_1_2030_all.zip", numbered.zip()), &["cs_1_2030_all.zip"]);
    assert_eq!(class.ids(), ["lab_1_1001_ann", "lab_1_1002_bo", "lab_1_1003_cy"]);
}

#[test]
fn moodle() {
    let files = uploads(&[
        "Sample Ann_73_assignsubmission_file/PA0.tar",
        "Sample Ann_74_assignsubmission_file_/PA0.tar",
        ". Sample_75_assignsubmission_file_PA0.tar",
        "Default group_assignsubmission_file/PA0.tar",
    ])
    .with("Sample Ann_73_assignsubmission_onlinetext/onlinetext.html", "");
    let expected = [
        "73|Sample Ann|false|||0",
        "74|Sample Ann|false|||1",
        "75|. Sample|false|||2",
        "Default group|Default group|false|||3",
    ];
    assert_eq!(described(files.clone()), expected);
    let class = Class::in_zip(files);
    let folder = |index: usize| class.roster.students()[index].moodle_folder.clone().unwrap();
    assert_eq!(folder(0), "Sample Ann_73_assignsubmission_file");
    assert_eq!(folder(1), "Sample Ann_74_assignsubmission_file_");
}

#[test]
fn blackboard() {
    let files = uploads(&[
        "PA_0_s_ann_attempt_2030-01-31-23-58-07_PA0.tar",
        "PA_0_s_ann_attempt_2030-01-09-08-00-00_PA0.tar",
        "PA_0_s_bo_poging_2030-01-30-10-00-00_PA0.tar",
    ])
    .with(
        "PA_0_s_ann_attempt_2030-01-31-23-58-07.txt",
        "Name: Sample (A) Ann (s_ann)\r\nComments:\r\nName: Sample Bo (s_bo)\r\n",
    );
    let expected = [
        "s_ann|Sample (A) Ann|false|2030-01-31 23:58:07|the latest of 2 attempts|0",
        "s_bo|s_bo|false|2030-01-30 10:00:00||2",
    ];
    assert_eq!(described(files), expected);
}

#[test]
fn a_blackboard_receipt_restores_a_mangled_name() {
    let stem = "PA0_ann_attempt_2030-01-31-23-58-07";
    let receipt =
        format!("Name: S (ann)\nFiles:\n\tOriginal filename: é.c\n\tFilename: {stem}_c3a9.c\n");
    for line_end in ["\n", "\r\n", "\r"] {
        let files = Files::one(&format!("{stem}.txt"), receipt.replace('\n', line_end));
        let class = Class::in_zip(files.with(&format!("{stem}_c3a9.c"), ""));
        assert_eq!(class.roster.students()[0].name, "S");
        assert!(class.roster.read(0).unwrap().c_files.contains_key("é.c"));
    }
}

#[test]
fn brightspace() {
    let files = uploads(&[
        "41-620 - Sample Ann - Jan 31, 2030 1205 AM/PA0.tar",
        "41-620 - Sample Ann - Jan 31, 2030 958 PM/PA0.tar",
        "41-620 - Sample Ann - Jan 31, 2030 1158 AM/PA0.tar",
        "42-620 - Sample - Bo - 1 February, 2030 12_30 PM - PA0.tar",
        "43-620 - Sample Cy - 3 okt. 2030 1200/PA0.tar",
        "43-620 - Sample Cy - 4 okt. 2030 1200/PA0.tar",
    ]);
    let expected = [
        "41|Sample Ann|false|2030-01-31 21:58:00|the latest of 3 attempts|1",
        "42|Sample - Bo|false|2030-02-01 12:30:00||3",
        "43|Sample Cy|false||the date \"3 okt. 2030 1200\" was not understood|unreadable",
    ];
    assert_eq!(described(files.with("index.html", "").under("PA0")), expected);
}

#[test]
fn brightspace_names_with_student_numbers_and_tight_dashes() {
    let files = uploads(&[
        "41-620 - Sample Ann- Jan 31, 2030 958 PM - PA0 - 1 2030.tar",
        "42-620 - Sample Bo 101234567 - Jan 31, 2030 958 PM/PA0.tar",
        "43-620 - N0123456 - Cy Sample-Smith- 31 January, 2030 958 PM/PA0.tar",
    ]);
    let expected = [
        "41|Sample Ann|false|2030-01-31 21:58:00||0",
        "42|Sample Bo|false|2030-01-31 21:58:00||1",
        "43|Cy Sample-Smith|false|2030-01-31 21:58:00||2",
    ];
    assert_eq!(described(files), expected);
}

#[test]
fn a_readme_that_was_sent_afterwards_does_not_replace_the_work() {
    let files = uploads(&[
        "41-620 - Sample Ann - Jan 31, 2030 958 PM/PA0.tar",
        "42-620 - Sample Bo - Jan 31, 2030 958 PM - PA0.tar",
    ])
    .with("41-620 - Sample Ann - Jan 31, 2030 959 PM/README.md", "Notes")
    .with("42-620 - Sample Bo - Jan 31, 2030 959 PM - README.txt", "Notes");
    let expected =
        ["41|Sample Ann|false|2030-01-31 21:58:00||0", "42|Sample Bo|false|2030-01-31 21:58:00||1"];
    assert_eq!(described(files), expected);
}

pub const GRADESCOPE_METADATA: &str = include_str!("submission_metadata.yml");

#[test]
fn gradescope() {
    let files =
        uploads(&["submission_55/PA0.tar", "submission_56/PA0.tar", "submission_58/PA0.tar"]);
    let expected = [
        "0041|Sample O'Ann|false|2030-01-31 23:58:07 UTC||0",
        "42|Sample Bö|false|2030-02-01 07:00:00 UTC|handed in by a group of 2|1",
        "44|Sample Di|false|||unreadable",
        "cy@example.edu|Sample Cy|false|2030-02-01 07:00:00 UTC|handed in by a group of 2|1",
        "submission_58|submission_58|false|||2",
    ];
    let marked = format!("\u{feff}{GRADESCOPE_METADATA}");
    let in_utf16 = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let with_ends =
        ["\n", "\r\n", "\r"].map(|end| GRADESCOPE_METADATA.replace('\n', end).into_bytes());
    for metadata in with_ends.into_iter().chain([in_utf16]) {
        let files = files.clone().with("submission_metadata.yml", metadata);
        assert_eq!(described(files.under("assignment_1_export")), expected);
    }
}

#[test]
fn a_later_attempt_without_sources_leaves_the_work_and_is_noted_unless_it_is_a_readme() {
    let name =
        |who: &str, day: u8, end: &str| format!("PA0_{who}_attempt_2030-01-{day}-12-00-00{end}");
    let files = uploads(&[&name("ann", 30, "_PA0.tar"), &name("bo", 30, "_PA0.tar")])
        .with(&name("ann", 31, "_readme.tar"), Files::one("README", "Later").tar())
        .with(&name("ann", 31, ".txt"), "Name: ann (ann)")
        .with(&name("bo", 31, "_queens.cpp"), "int main() {}");
    let expected = [
        "ann|ann|false|2030-01-30 12:00:00||0",
        "bo|bo|false|2030-01-30 12:00:00|a later attempt does not count, as it holds only queens.cpp|1",
    ];
    assert_eq!(described(files), expected);
}
