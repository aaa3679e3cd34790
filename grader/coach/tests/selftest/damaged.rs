//! Damaged archives and kept versions.

use std::fs;
use std::path::PathBuf;

use queens_xtask::workspace::files_under;

use crate::damage::for_damaged;
use crate::support::student::{Student, main_file};

const MINE: &str = "// What I had before";

fn exercises(student: &Student) -> Vec<(Vec<u8>, PathBuf)> {
    let read = |path| (fs::read(&path).unwrap(), path);
    files_under(&student.path("exercises")).into_iter().map(read).collect()
}

/// Runs a command that may replace step 1. What was there stays, or is in a backup. Gives all that
/// the command said, and whether the step was replaced.
fn replacing(student: &Student, args: &[&str]) -> (String, bool) {
    student.write(&main_file(1), MINE);
    let before = exercises(student);
    let run = student.queens(args).output().unwrap();
    let said = String::from_utf8_lossy(&[run.stdout, run.stderr].concat()).into_owned();
    assert!(matches!(run.status.code(), Some(0 | 1)), "{said}");
    let is_replaced = exercises(student) != before;
    assert!(run.status.success() || !is_replaced, "it failed halfway: {said}");
    let kept = files_under(&student.path(".queens/backups")).into_iter();
    let mut kept = kept.chain([student.path(&main_file(1))]);
    assert!(kept.any(|path| fs::read(path).is_ok_and(|bytes| bytes == MINE.as_bytes())), "{said}");
    (said, is_replaced)
}

/// With a file for each line, called just that.
fn archive_of(names: &[u8]) -> Vec<u8> {
    let mut tar = tar::Builder::new(Vec::new());
    for name in names.split(|&byte| byte == b'\n') {
        let mut header = tar::Header::new_old();
        header.as_old_mut().name.iter_mut().zip(name).for_each(|(slot, byte)| *slot = *byte);
        header.set_size(7);
        header.set_cksum();
        tar.append(&header, &b"// Mine"[..]).unwrap();
    }
    tar.into_inner().unwrap()
}

fn is_imported(archive: &[u8]) -> bool {
    let student = Student::after_step(0);
    student.write("old.tar", archive);
    let (said, is_replaced) = replacing(&student, &["import", "old.tar", "--yes"]);
    assert!(said.contains("old.tar"), "{said}");
    is_replaced
}

#[test]
fn an_archive_is_refused_by_name_or_imported() {
    let mut tar = tar::Builder::new(Vec::new());
    let long = format!("step1-board/src/{}.rs", "long/".repeat(20) + "name");
    for path in ["README.md", "step1-board/src/lib.rs", &long] {
        let mut header = tar::Header::new_gnu();
        header.set_size(7);
        tar.append_data(&mut header, path, &b"// Mine"[..]).unwrap();
    }
    for_damaged(60, tar.into_inner().unwrap(), &["", "/", "..", "é", "\0", "7"], is_imported);
}

/// A header's checksum stops damage to a name before the name is read.
#[test]
fn a_sound_archive_with_odd_names_is_refused_by_name_or_imported() {
    let names = "step1-board/src/lib.rs\nstep1-board/src/a.rs\nstep1-board/src/a.rs1/b.rs";
    for_damaged(60, names, &["", "/", "../", "é", "\\", ".rs/"], |it| {
        is_imported(&archive_of(it))
    });
    assert!(!is_imported(&archive_of(names.replace("a.rs1", "a.rs").as_bytes())));
    assert!(is_imported(&archive_of(b"step1-board/src/lib.rs/a.rs")));
}

#[test]
fn a_kept_version_is_left_out_or_restored() {
    let is_restored = |version: &[u8]| {
        let student = Student::after_step(0);
        student.write(".queens/versions/step1-board/1-0.txt", version);
        student.hears(&["restore", "1"]);
        let (said, is_replaced) = replacing(&student, &["restore", "1", "--yes"]);
        assert!(said.contains("version"), "{said}");
        is_replaced
    };
    let whole = "1900000000 3 7\n1 deep/mod.rs\n\n\n7 lib.rs\nmod é;\n";
    for_damaged(60, whole, &["", "/", "../", "é", "\0", " ", "\n"], is_restored);
    for path in ["a\0.rs", "a.rs/", "", "../a.rs", "lib.rs/a.rs", &"a".repeat(256)] {
        assert!(!is_restored(whole.replace("deep/mod.rs", path).as_bytes()), "{path:?}");
    }
}
