//! Submissions that try to get out, graded by the program.

use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;
use std::{fs, thread};

use walkdir::WalkDir;

use crate::class::{Class, has_sandbox, reference};

const SECRET: &str = "swordfish";

fn class_in_a_sandbox() -> Option<Class> {
    has_sandbox().then(Class::new)
}

/// Hands in step 2 alone, so that the reference stands in for step 1.
fn hand_in(class: &Class, student: &str, text: &str) {
    class.write(&format!("class/{student}/step2-is-safe/src/lib.rs"), text);
}

fn is_safe_that(body: &str) -> String {
    format!("pub fn is_safe(board: &step1_board::Board, _: usize, _: usize) -> bool {{ {body} }}")
}

fn grade(class: &Class, arguments: &[&str]) {
    let output = class.grade_command(arguments).env("PASSWORD", SECRET).output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

fn all_output(class: &Class) -> String {
    let paths = WalkDir::new(class.path("grades")).into_iter().flatten();
    paths.filter_map(|entry| fs::read_to_string(entry.path()).ok()).collect()
}

#[test]
fn the_compiler_reads_no_file_or_variable_for_a_student() {
    let Some(class) = class_in_a_sandbox() else { return };
    class.write("notes.txt", SECRET);
    hand_in(&class, "honest", &reference(2));
    let notes = class.path("notes.txt");
    hand_in(&class, "file", &format!("compile_error!(include_str!({notes:?}));"));
    hand_in(&class, "variable", r#"compile_error!(env!("PASSWORD"));"#);
    let solution = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("solutions");
    for (student, from) in [("classmate", class.path("class/honest")), ("solution", solution)] {
        let path = from.join("step2-is-safe/src/lib.rs");
        hand_in(&class, student, &format!("#[path = {path:?}] mod copy; pub use copy::*;"));
    }

    grade(&class, &[]);
    assert!(!all_output(&class).contains(SECRET));
    let totals = || ["honest", "classmate", "solution"].map(|student| class.total(student));
    assert_eq!(totals(), [Some(25.0), Some(0.0), Some(0.0)]);

    grade(&class, &["--no-sandbox"]);
    assert!(
        class.feedback("file").contains(SECRET) && !class.feedback("variable").contains(SECRET)
    );
    assert_eq!(totals(), [Some(25.0), Some(0.0), Some(0.0)]);
}

#[test]
fn a_running_program_reaches_nothing() {
    let Some(class) = class_in_a_sandbox() else { return };
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    class.write("notes.txt", SECRET);
    let acts = [
        format!("std::fs::read({:?})", class.path("notes.txt")),
        format!("std::fs::read_dir({:?})", class.path("class")),
        format!("std::fs::write({:?}, [])", class.path("planted")),
        format!("std::net::TcpStream::connect(\"{}\")", listener.local_addr().unwrap()),
        r#"std::fs::read_dir("..")"#.into(),
        r#"std::env::var("PASSWORD")"#.into(),
        r#"std::process::Command::new("/bin/true").status()"#.into(),
        r#"std::fs::write("own-notes", [])"#.into(),
        "std::thread::spawn(|| ()).join()".into(),
    ];
    let outcomes = acts.map(|act| format!("{act}.is_ok() as u8")).join(", ");
    hand_in(&class, "prober", &is_safe_that(&format!(r#"panic!("{{:?}}", [{outcomes}])"#)));

    grade(&class, &[]);
    assert!(class.feedback("prober").contains("[0, 0, 0, 0, 0, 0, 0, 1, 1]"));
    grade(&class, &["--no-sandbox"]);
    assert!(class.feedback("prober").contains("[1, 1, 1, 1, 1, 0, 0, 1, 1]"));
}

#[test]
fn feedback_never_shows_the_reference() {
    let Some(class) = class_in_a_sandbox() else { return };
    let beside = "../../../reference/step1-board/src/lib.rs";
    hand_in(&class, "includes", &format!("compile_error!(include_str!({beside:?}));"));
    // To some lexers, all but the ends of this is a comment.
    let hidden = format!(
        "#! [allow(unused)] /*\ncompile_error!(include_str!({beside:?}));\n// */ fn f() {{}}"
    );
    hand_in(&class, "hides", &hidden);
    hand_in(&class, "miscalls", &is_safe_that("board.has_queen(0)"));
    hand_in(&class, "pries", &is_safe_that("board.index_of(0, 0) == 0"));
    hand_in(&class, "panics-inside", &is_safe_that("board.has_queen(99, 99)"));
    grade(&class, &[]);

    assert!(class.feedback("miscalls").contains("takes 2 arguments"));
    assert!(class.feedback("pries").contains("private"));
    assert!(class.feedback("panics-inside").contains("out of bounds"));
    let (output, source) = (all_output(&class), reference(1));
    for line in source.lines().map(str::trim).filter(|line| line.len() > 20) {
        assert!(!output.contains(line), "the output shows {line:?}");
    }
}

#[test]
fn a_compiler_bomb_or_a_faked_fault_scores_nothing() {
    let Some(class) = class_in_a_sandbox() else { return };
    hand_in(
        &class,
        "bomb",
        &format!("{}pub static B: [u8; 1 << 40] = [1; 1 << 40];", reference(2)),
    );
    hand_in(&class, "faker", r#"compile_error!("No space left on device");"#);
    grade(&class, &[]);
    assert_eq!([class.total("bomb"), class.total("faker")], [Some(0.0); 2]);
}

#[test]
fn no_compiler_is_left_when_the_grader_is_killed() {
    let Some(class) = class_in_a_sandbox() else { return };
    hand_in(&class, "endless", "#![allow(long_running_const_eval)] pub const N: u8 = loop {};");
    let temp = class.path("temp");
    fs::create_dir(&temp).unwrap();
    let mut grade = class.grade_command(&[]);
    let mut grader = grade.env("TMPDIR", &temp).stdout(Stdio::null()).spawn().unwrap();

    let is_compiling = |process: &PathBuf| {
        fs::read_link(process.join("cwd")).is_ok_and(|folder| folder.starts_with(&temp))
            && fs::read_to_string(process.join("cmdline"))
                .is_ok_and(|line| line.contains("step2-is-safe/src/lib.rs"))
    };
    let processes = || fs::read_dir("/proc").unwrap().flatten().map(|entry| entry.path());
    let started = eventually(|| processes().any(|process| is_compiling(&process)));
    grader.kill().unwrap();
    grader.wait().unwrap();
    assert!(started);
    assert!(eventually(|| !processes().any(|process| is_compiling(&process))));
}

fn eventually(holds: impl Fn() -> bool) -> bool {
    (0..600).any(|_| {
        thread::sleep(Duration::from_millis(100));
        holds()
    })
}
