use tar::EntryType;

use super::*;
use crate::archives::{gzip, tar_entry, tar_header};

#[track_caller]
fn assert_refused(archive: Vec<u8>, limit: &str) {
    let status = read_archive(archive).unwrap_err();
    assert!(status.contains(&format!("over the limit of {limit}")), "{status}");
}

fn many_files(folder: &str) -> Files {
    Files((0..20_001).map(|n| (format!("{folder}/{n}"), Vec::new())).collect())
}

#[test]
fn too_much_source_code_is_refused() {
    assert_refused(Files::one(STEP_1, vec![b' '; (8 << 20) + 1]).tar(), "8 MiB of source code");
}

#[test]
fn a_huge_tar_entry_is_refused_before_it_is_read() {
    let header = tar_header(EntryType::Regular, "zeros", 5 << 30);
    assert_refused(gzip(header.as_bytes()), "4096 MiB in tar archives");
}

#[test]
fn a_huge_archive_in_a_tar_is_refused_before_it_is_read() {
    let mut tar = tar_header(EntryType::Regular, "inner.zip", 2 << 30).as_bytes().to_vec();
    tar.extend(b"PK\x03\x04".iter().chain(&[0; 508]));
    assert_refused(tar, "1024 MiB unpacked");
}

#[test]
fn an_endless_name_is_refused() {
    let name = tar_entry(EntryType::GNULongName, "././@LongLink", &vec![b'a'; 2 << 20]);
    assert_refused(name, "1 MiB in one tar header");
    assert_refused(Files::one(&"a".repeat(5000), "").zip(), "4096 bytes in a file's path");
}

#[test]
fn too_many_files_are_refused_unless_they_are_skipped() {
    assert_refused(many_files("notes").tar(), "20000 files and folders");
    let built = many_files("target").with("target/big.rs", vec![0; 9 << 20]).and(work("a"));
    assert_eq!(mark(&read_archive(built.tar()).unwrap()), "a");
}

#[test]
fn deep_nesting_is_refused() {
    let nested = |depth| (1..depth).fold(work("a").zip(), |zip, _| Files::one("z.zip", zip).zip());
    assert_eq!(mark(&read_archive(nested(5)).unwrap()), "a");
    assert_refused(nested(6), "5 nested archives");
    assert_refused((0..6).fold(work("a").tar(), |tar, _| gzip(&tar)), "5 nested archives");
    assert_refused(work("a").under(&["d"; 70].join("/")).zip(), "64 nested folders");
    let wide = Files((0..101).map(|n| (format!("{n}.tar"), work("a").tar())).collect());
    assert_refused(wide.tar(), "100 archives");
}
