use pretty_assertions::assert_eq;

use super::*;
use crate::archives::{TAR_END, gzip, tar_entry, tar_header};

fn repository() -> Files {
    (work("mine").with("README.md", "my notes").under("exercises"))
        .and(work("reference").under("solutions"))
        .and(work("backup").under(".queens/backups/1"))
        .and(work("sample").with("step3-x/src/lib.rs", "").under("grader/samples/one"))
        .and(work("packaged").under("target/package"))
        .with("Cargo.toml", "")
        .with("README.md", "the course")
        .with(".git/HEAD", "")
        .with("PA0.tar", work("earlier").tar_gz())
}

#[test]
fn any_packing_reads_like_a_clean_folder() {
    let clean = read(work("mine")).unwrap();
    assert_eq!(clean.steps[&2]["lib.rs"], "pub fn is_safe() {}\n");
    let mine = || work("mine");
    let mac =
        mine().with("__MACOSX/step1-board/src/._lib.rs", "x").with("step1-board/src/._lib.rs", "x");
    let cases = [
        ("tar", mine().tar()),
        ("gzipped tar", mine().tar_gz()),
        ("gzipped twice", gzip(&mine().tar_gz())),
        ("zip called tar", mine().zip()),
        ("gzipped zip", gzip(&mine().zip())),
        ("wrappers", mine().under("./Mes devoirs/été 2030").tar()),
        ("tar in zip", Files::one("x/PA0.tar", mine().tar_gz()).zip()),
        (
            "zip in zip in tar",
            Files::one("no-ending", Files::one("b.zip", mine().zip()).zip()).tar(),
        ),
        ("macOS", mac.zip()),
        ("backslashes", mine().under("w").renamed(|path| path.replace('/', "\\")).zip()),
        ("upper case", mine().renamed(str::to_uppercase).zip()),
        ("leading dots", mine().under("../..").zip()),
        ("absolute", mine().under("/home/me").tar()),
        ("identical copies", mine().and(mine().under("copy")).zip()),
        ("updated tar", work("old").and(mine()).tar()),
        (
            "manifests",
            mine().with("step1-board/build.rs", "").with("step1-board/src/x.txt", "").tar(),
        ),
    ];
    for (case, archive) in cases {
        assert_eq!(read_archive(archive), Ok(clean.clone()), "{case}");
    }
}

#[test]
fn any_encoding_gives_the_same_text() {
    let utf16 =
        |bytes: fn(u16) -> [u8; 2]| "\u{feff}// é\r\n".encode_utf16().flat_map(bytes).collect();
    let cases: [(Vec<u8>, _); 4] = [
        ("\u{feff}// é\r\n".into(), "// é\n"),
        (utf16(u16::to_le_bytes), "// é\n"),
        (utf16(u16::to_be_bytes), "// é\n"),
        (b"// \xe9\nfn f() {}".into(), "// \u{fffd}\nfn f() {}"),
    ];
    for (bytes, text) in cases {
        assert_eq!(read(Files::one(STEP_1, bytes)).unwrap().steps[&1]["lib.rs"], text);
    }
}

#[test]
fn modules_are_spelt_as_their_mod_lines_spell_them() {
    let lib = "mod helpers; pub mod Rows;\nmod model;\nmod target; #[path = \"Odd.rs\"] mod odd;";
    let files = Files::one("Lib.rs", lib)
        .with("Helpers.RS", "")
        .with("rows/Mod.rs", "")
        .with("Model.rs", "")
        .with("target/mod.rs", "")
        .with("Odd.rs", "")
        .under("Step10-Next/SRC");
    for submission in [read(files.clone()), read_archive(files.tar())] {
        let steps = submission.unwrap().steps;
        let paths: Vec<_> = steps[&10].keys().collect();
        assert_eq!(
            paths,
            ["Odd.rs", "Rows/mod.rs", "helpers.rs", "lib.rs", "model.rs", "target/mod.rs"]
        );
    }
}

#[test]
fn of_a_whole_repository_only_the_exercises_count() {
    let packed = [repository().under("queens").zip(), repository().tar_gz()];
    for submission in packed.map(read_archive).into_iter().chain([read(repository())]) {
        let submission = submission.unwrap();
        assert_eq!(submission.steps, read(work("mine")).unwrap().steps);
        assert_eq!(submission.readme.as_deref(), Some("my notes"));
        assert!(submission.notes[0].contains("PA0.tar (exercises/ counts instead)"));
    }
}

#[test]
fn the_courses_readme_is_not_the_students() {
    assert_eq!(
        read(work("a").under("exercises").with("README.md", "course")).unwrap().readme,
        None
    );
    let packed = read_archive(work("a").with("ReadMe.TXT", "mine\r\n").tar_gz()).unwrap();
    assert_eq!(packed.readme.as_deref(), Some("mine\n"));
    let long = read(work("a").with("README", "x".repeat(100_000))).unwrap();
    assert_eq!(long.readme.unwrap().len(), 65_536);
}

#[test]
fn unpacked_sources_beat_an_archive_among_them() {
    let submission = read(work("new").with("PA0.tar", work("old").tar_gz())).unwrap();
    assert_eq!(mark(&submission), "new");
    assert_eq!(submission.notes, ["other copies not graded: a/PA0.tar/step1-board/src"]);
    assert_eq!(mark(&read(work("new").with("PA0.tar", "broken")).unwrap()), "new");
}

#[test]
fn steps_handed_in_one_by_one_are_put_together() {
    let step = |text| Files::one("src/lib.rs", text).zip();
    let files = Files::one("step1-board.zip", step("one")).with("step3.zip", step("three"));
    assert_eq!(read(files).unwrap().steps.keys().collect::<Vec<_>>(), [&1, &3]);
}

#[test]
fn c_files_are_found_by_their_lower_cased_names() {
    let files = Files::one("PA0/8Queens-One-Soln.C", "int main;\r\n").with("PA0/board.h", "");
    let submission = read_archive(files.tar_gz()).unwrap();
    assert_eq!(submission.c_files.keys().collect::<Vec<_>>(), ["8queens-one-soln.c", "board.h"]);
    assert_eq!(submission.c_files["8queens-one-soln.c"], "int main;\n");
}

#[test]
fn what_cannot_be_graded_says_why() {
    let cut = |mut bytes: Vec<u8>, length| {
        bytes.truncate(length);
        Files::one("PA0.tar", bytes)
    };
    let mut bad_checksum = work("a").tar_gz();
    let checksum_at = bad_checksum.len() - 6;
    bad_checksum[checksum_at] ^= 1;
    let cases = [
        (Files::one("answer.pdf", "%PDF-1.7"), "only a/answer.pdf (a PDF)"),
        (Files::one("PA0.tar", "%PDF-1.7"), "a/PA0.tar is a PDF"),
        (Files::one("PA0.zip", "Rar!\x1a\x07\0"), "is a RAR archive"),
        (Files::one("PA0.tar", ""), "is an empty file"),
        (Files::one("PA0.tar", "hello"), "neither a tar nor a zip"),
        (Files::one("PA0.tar", bad_checksum), "a/PA0.tar is corrupt"),
        (cut(work("a").zip(), 150), "a/PA0.tar is corrupt"),
        (cut(work("a").tar_gz(), 90), "a/PA0.tar is corrupt"),
        (cut(work("a").tar(), 1024), "cut short"),
        (work("a").under("solutions"), "a/solutions/ (never graded)"),
        (Files::one("step1-board/lib.rs", ""), "lib.rs (not in a src folder)"),
        (Files::one("a.c", "1").with("old/A.c", "2"), "two different versions of a.c"),
        (
            work("new").and(work("old").under("old")),
            "two different versions of step 1: a/old/step1-board/src and a/step1-board/src",
        ),
        (work("a").with("course.zip", work("stub").under("exercises").zip()), "two different"),
    ];
    for (files, expected) in cases {
        let status = read(files).unwrap_err();
        assert!(status.contains(expected), "{status:?} lacks {expected:?}");
    }
}

#[test]
fn a_damaged_file_in_a_zip_is_never_graded() {
    let stored =
        zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    zip.start_file(STEP_1, stored).unwrap();
    std::io::Write::write_all(&mut zip, b"@@@@").unwrap();
    let mut bytes = zip.finish().unwrap().into_inner();
    assert!(read_archive(bytes.clone()).is_ok());
    let at = bytes.windows(4).position(|window| window == b"@@@@").unwrap();
    bytes[at] = b'#';
    assert!(read_archive(bytes).unwrap_err().contains("lib.rs is corrupt"));
}

#[test]
fn a_hard_link_is_a_copy_and_a_symbolic_link_is_not_followed() {
    let mut tar = tar_entry(tar::EntryType::Regular, STEP_1, b"text");
    for (kind, path) in [(tar::EntryType::Link, STEP_1), (tar::EntryType::Symlink, STEP_2)] {
        let mut header = tar_header(kind, path, 0);
        header.set_link_name(STEP_1).unwrap();
        header.set_cksum();
        tar.extend(header.as_bytes());
    }
    tar.extend(TAR_END);
    let submission = read_archive(tar).unwrap();
    assert_eq!(submission.steps[&1]["lib.rs"], "text");
    assert!(!submission.steps.contains_key(&2));
    assert!(submission.notes[0].contains("lib.rs (links are not followed)"));
}

#[cfg(unix)]
#[test]
fn a_link_on_disk_does_not_reach_a_classmate() {
    let folder = TempDir::new().unwrap();
    let class = work("b").under("b").and(work("c").under("c")).with("a/x", "").write(&folder);
    std::os::unix::fs::symlink("../b/step1-board", class.join("a/step1-board")).unwrap();
    let roster = intake::list("".as_ref(), &[class], "grades".as_ref()).unwrap();
    assert!(roster.read(0).unwrap_err().to_string().contains("links are not followed"));
}
