//! Seeded random inputs: what must hold for every packing, every name and every broken file.

use std::collections::HashSet;
use std::path::{Component, Path};

use fastrand::Rng;
use proptest::collection::vec;
use queens_grader::student::StudentId;

use super::platforms::GRADESCOPE_METADATA;
use super::*;
use crate::property::{for_any, mangled};

#[rustfmt::skip]
const ODD_TEXT: &[&str] = &[
    "_", "-", " - ", ".", "..", " ", "é", "İ", "e\u{301}", "0", "41", "99999999999999999999",
    "CON", "a", "A", ":", "\n", "\u{1b}", "(", ")", "'", "\"", "~", "LATE",
];

fn odd_text(rng: &mut Rng) -> String {
    (0..rng.usize(1..4)).map(|_| *rng.choice(ODD_TEXT).unwrap()).collect()
}

#[test]
fn no_mix_of_wrappers_changes_the_sources() {
    let clean = read(work("a")).unwrap().steps;
    for_any(60, vec(0..7, 4), |wrappers| {
        let mut files = work("a");
        for (index, wrapper) in wrappers.into_iter().enumerate() {
            files = match wrapper {
                0 => Files::one("inner.zip", files.zip()),
                1 => Files::one("inner", files.tar()),
                2 => Files::one("inner.pdf", files.tar_gz()),
                3 => files.renamed(str::to_uppercase),
                4 => files.and(work("other").under(&format!("__MACOSX/{index}"))),
                5 => files.renamed(|path| path.replace('/', "\\")),
                _ => files.under("Übung 1"),
            };
        }
        assert_eq!(read_archive(files.zip()).unwrap().steps, clean);
    });
}

#[test]
fn every_entry_gets_its_own_id_and_safe_folder() {
    let mut rng = Rng::with_seed(1);
    let names: HashSet<_> = (0..600).map(|_| odd_text(&mut rng)).collect();
    let names: Vec<_> = names.iter().filter(|name| !name.starts_with('.')).collect();
    let files = Files(names.iter().map(|name| (format!("{name}.tar"), work("a").tar())).collect());
    let class = Class::list(&Files::one("class.tar", files.tar()), &["class.tar"]);
    let folders: HashSet<_> =
        class.roster.students().iter().map(|student| student.id.folder().to_lowercase()).collect();
    assert_eq!(folders.len(), names.len());
    for folder in &folders {
        assert!(matches!(
            Path::new(folder).components().collect::<Vec<_>>()[..],
            [Component::Normal(_)]
        ));
        assert!(!folder.contains([':', '"', '\n', '\u{1b}']) && !folder.ends_with(['.', ' ']));
        assert!(folder != "con" && !folder.starts_with("con."));
    }
    assert_eq!(StudentId::from("Zoë O'Sample-07").folder(), "Zoë O'Sample-07");
}

#[test]
fn no_mangled_file_name_loses_a_submission() {
    let names = [
        "s_LATE_#_9#_PA0.tar",
        "Sample_#_assignsubmission_file_PA0.tar",
        "PA0_s#_attempt_2030-01-31-23-58-07_PA0.tar",
        "#-620 - Sample - Jan 31, 2030 1158 PM - PA0.tar",
    ];
    let five_alike = names.map(|pattern| vec(mangled(pattern, 4, ODD_TEXT), 5));
    for_any(200, proptest::strategy::Union::new(five_alike), |names| {
        let upload = |(n, name): (u32, String)| {
            let name = name.replace('#', &n.to_string());
            (name.trim_start_matches('.').to_owned(), work(&n.to_string()).tar())
        };
        let files = Files((101..).zip(names).map(upload).collect());
        let rows = Class::list(&Files::one("class.tar", files.tar()), &["class.tar"]).rows();
        // Two names may have been mangled into one student's, which their row must then say.
        let joined = rows.iter().any(|row| row.contains("two different"));
        assert!(rows.len() == 5 || joined, "{rows:?}");
    });
}

#[test]
fn no_mangled_receipt_or_metadata_loses_a_submission() {
    let stem = "PA0_ann_attempt_2030-01-31-23-58-07";
    let receipt = "Name: Sample Ann (ann)\nFiles:\n\tOriginal filename: a\n\tFilename: b\n";
    let texts = [receipt, GRADESCOPE_METADATA].map(|text| mangled(text, 4, ODD_TEXT));
    for_any(300, texts, |[receipt, metadata]| {
        let blackboard = Files::one(&format!("{stem}.txt"), receipt)
            .with(&format!("{stem}_PA0.tar"), work("a").tar());
        let gradescope =
            Files::one("submission_metadata.yml", metadata).and(work("b").under("submission_55"));
        let files = Files::one("1.tar", blackboard.tar()).with("2.tar", gradescope.tar());
        let rows = Class::list(&files, &["1.tar", "2.tar"]).rows();
        assert!(rows.contains(&"ann: a".to_owned()), "{rows:?}");
        assert!(rows.iter().any(|row| row.ends_with(": b")), "{rows:?}");
    });
}

#[test]
fn a_flipped_bit_in_a_compressed_archive_never_changes_a_source() {
    let clean = read(work("a")).unwrap().steps;
    let archives = [work("a").zip(), work("a").tar_gz()];
    let mut rng = Rng::with_seed(2);
    let damaged = (0..crate::property::fuzz_rounds(600)).map(|n| {
        let mut archive = archives[n % 2].clone();
        let at = rng.usize(..archive.len());
        archive[at] ^= 1 << rng.u8(..8);
        (format!("{n}.zip"), archive)
    });
    let class = Class::in_folder(Files(damaged.collect()));
    for (index, id) in class.ids().iter().enumerate() {
        if let Ok(submission) = class.roster.read(index) {
            // A zip has no checksum for names, so only the texts are certain.
            for text in submission.steps.values().flat_map(|files| files.values()) {
                assert!(clean.values().any(|files| files["lib.rs"] == *text), "{id}");
            }
        }
    }
}
