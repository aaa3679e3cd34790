//! `queens show` through a pipe, and the file that `--html` writes.

use std::fs;

use predicates::str::contains;
use queens_checks::board::{Position, Square};
use queens_checks::search;
use tempfile::TempDir;

use crate::support::{output_of, queens};

#[test]
fn size_2_plays_to_no_solution() {
    insta::assert_snapshot!(output_of(&mut queens(&["show", "2"])));
}

#[test]
fn size_4_has_the_textbook_counts() {
    let frames = output_of(&mut queens(&["show", "4"]));
    assert!(frames.contains("solution 1 of 2") && frames.contains("solution 2 of 2"));
    assert!(frames.contains("tries 60   backtracks 16   solutions 2"));
    assert!(frames.ends_with("It found 2 solutions.\n"));
    assert!(frames.is_ascii() && !frames.contains('\x1b'));
}

#[test]
fn a_script_gives_the_size_and_answers_at_each_solution() {
    let frames = output_of(queens(&["show"]).write_stdin("5\r\n1\r\n0\r\n"));
    assert!(frames.ends_with("This is solution 2 of 10.\n"), "{frames}");
    queens(&["show"]).write_stdin("five\n").assert().failure().stderr(contains("whole number"));
}

#[test]
fn given_queens_lead_to_exactly_their_solutions() {
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..12 {
        let size = random.usize(4..=6);
        let queen = Square::new(random.usize(..size), random.usize(..size));
        let total = search::solutions(&Position::new(size, [queen])).len();
        let args = ["show", &size.to_string(), "--queen", &queen.to_string()];
        let frames = output_of(&mut queens(&args));
        assert_eq!(frames.matches("Base case").count(), total, "{args:?}");
        assert_eq!(frames.matches(&format!(" of {total}.")).count(), total, "{args:?}");
        assert_eq!(frames.contains("Solution does not exist"), total == 0, "{args:?}");
    }
}

#[test]
fn bad_arguments_are_named() {
    for (args, problem) in [
        (&["show", "0"][..], "from 1 to 64"),
        (&["show", "65"], "from 1 to 64"),
        (&["show", "4", "--queen", "1"], "like 2,3"),
        (&["show", "4", "--queen", "0,4"], "(0, 4) is not on a board of size 4"),
        (&["show", "4", "--queen", "0,0", "--queen", "2,2"], "(0, 0) and (2, 2) attack each other"),
        (&["show", "4", "--html", "no/such/folder/page.html"], "cannot write no/such/folder"),
    ] {
        queens(args).assert().failure().stdout("").stderr(contains(problem));
    }
}

#[test]
fn a_page_replaces_only_another_replay() {
    let folder = TempDir::new().unwrap();
    let write = |size, name| queens(&["show", size, "--html", name]).current_dir(&folder).assert();
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();

    for (name, text) in
        [("lib.rs", "fn mine() {}"), ("mine.html", "<!doctype html>\n"), ("new", "")]
    {
        fs::write(folder.path().join(name), text).unwrap();
        write("4", name).failure().stderr(contains("is not a replay"));
        assert_eq!(read(name), text);
    }
    write("4", ".").failure().stderr(contains("is not a replay"));

    write("5", "one.html").success();
    write("4", "one.html").success();
    write("4", "two.html").success();
    assert_eq!(read("one.html"), read("two.html"));
    assert!(read("one.html").len() < 40_000);
}

#[test]
fn a_page_of_an_endless_search_is_cut_below_2_mb() {
    let folder = TempDir::new().unwrap();
    let mut command = queens(&["show", "40", "--html", "page.html"]);
    command.current_dir(&folder).assert().success().stdout(contains("the first"));
    let page = fs::read_to_string(folder.path().join("page.html")).unwrap();
    assert!(page.len() < 2_000_000 && page.contains("The search goes on"));
}
