//! Times the way from an edit to its verdict, for each step.
//!
//! `cargo bench -p queens -- [STEP]...`
//!
//! It works in a solved copy of the course, built as a student's `cargo queens` builds it. If
//! `QUEENS_RUSTLINGS` names a rustlings folder in which `if1` is solved, `rustlings run if1` is
//! timed too, with the `rustlings` on the PATH. The contenders take turns, so that a busy spell
//! slows them all.

use std::env::{self, consts::EXE_SUFFIX};
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Instant, SystemTime};

use queens_checks::steps::{STEPS, Step};

const ROUNDS: usize = 11;
const COURSE: [&str; 7] =
    ["Cargo.toml", "Cargo.lock", ".cargo", "docs", "exercises", "solutions", "grader"];

struct Contender {
    name: String,
    command: Command,
    /// Makes the change that the command answers.
    edit: Box<dyn Fn()>,
    seconds: Vec<f64>,
}

fn main() {
    let named = env::args().skip(1).filter(|argument| !argument.starts_with('-'));
    let mut steps: Vec<&Step> =
        named.map(|name| Step::find(&name).expect("each argument should be a step")).collect();
    if steps.is_empty() {
        steps = STEPS.to_vec();
    }
    let course = solved_course();
    let program = course.join(format!("target/debug/queens{EXE_SUFFIX}"));

    let mut contenders = vec![empty_main(&course)];
    contenders.extend(env::var_os("QUEENS_RUSTLINGS").map(|folder| rustlings(folder.as_ref())));
    let yardsticks = contenders.len();
    for step in steps {
        let (number, file) = (step.number.to_string(), course.join(step.main_file()));
        let direct = command(&program, &["check", &number], &course);
        contenders.push(editing(format!("queens check {number}"), direct, &file));
        let aliased = command("cargo", &["queens", "check", &number], &course);
        contenders.push(editing(format!("cargo queens check {number}"), aliased, &file));
    }

    eprintln!("Building the coach in {}, then timing it.", course.display());
    run(&mut command("cargo", &["queens", "--version"], &course));
    for round in 0..=ROUNDS {
        for contender in &mut contenders {
            (contender.edit)();
            let seconds = run(&mut contender.command);
            // The first round only warms up.
            contender.seconds.extend((round > 0).then_some(seconds));
        }
    }
    contenders.iter_mut().for_each(|contender| contender.seconds.sort_by(f64::total_cmp));
    print(&contenders, &contenders[..yardsticks]);
}

fn print(contenders: &[Contender], yardsticks: &[Contender]) {
    let median = |contender: &Contender| contender.seconds[ROUNDS / 2];
    let over =
        yardsticks.iter().map(|yardstick| format!("{:>24}", format!("over {}", yardstick.name)));
    println!("{:<22}  best s  median s{}", "", over.collect::<String>());
    for contender in contenders {
        let Contender { name, seconds, .. } = contender;
        let ratios =
            yardsticks.iter().map(|other| format!("{:>24.2}", median(contender) / median(other)));
        println!(
            "{name:<22}{:>8.3}{:>10.3}{}",
            seconds[0],
            median(contender),
            ratios.collect::<String>()
        );
    }
}

fn empty_main(course: &Path) -> Contender {
    let file = course.join("empty.rs");
    fs::write(&file, "fn main() {}\n").unwrap();
    editing(
        "an empty main".into(),
        command("rustc", &["empty.rs", "-Cprefer-dynamic"], course),
        &file,
    )
}

/// Its file is only touched, which is enough to make it build again.
fn rustlings(folder: &Path) -> Contender {
    let file = folder.join("exercises/03_if/if1.rs");
    let touch = move || {
        let file = fs::File::options().append(true).open(&file);
        file.and_then(|file| file.set_modified(SystemTime::now()))
            .expect("QUEENS_RUSTLINGS should name a rustlings folder");
    };
    let command = command("rustlings", &["run", "if1"], folder);
    Contender {
        name: "rustlings run if1".into(),
        command,
        edit: Box::new(touch),
        seconds: Vec::new(),
    }
}

/// Each edit gives the file code that no earlier run has seen.
fn editing(name: String, command: Command, file: &Path) -> Contender {
    let (file, text) = (file.to_owned(), fs::read_to_string(file).unwrap());
    let edit = move || {
        let code = format!("{text}\npub const EDIT: u64 = {};\n", fastrand::u64(..));
        fs::write(&file, code).unwrap();
    };
    Contender { name, command, edit: Box::new(edit), seconds: Vec::new() }
}

/// A command as from a shell, without what cargo tells the programs that it runs.
fn command(program: impl AsRef<OsStr>, args: &[&str], folder: &Path) -> Command {
    let mut command = Command::new(program);
    command.args(args).current_dir(folder);
    command.env_remove("CARGO").env_remove("CARGO_TARGET_DIR").env_remove("LD_LIBRARY_PATH");
    command
}

fn run(command: &mut Command) -> f64 {
    let start = Instant::now();
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let seconds = start.elapsed().as_secs_f64();
    let said = [output.stdout, output.stderr].concat();
    assert!(output.status.success(), "{command:?} failed:\n{}", String::from_utf8_lossy(&said));
    seconds
}

fn solved_course() -> PathBuf {
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let course = Path::new(env!("CARGO_TARGET_TMPDIR")).join("bench-course");
    COURSE.iter().for_each(|part| copy(&repository.join(part), &course.join(part)));
    for step in STEPS {
        let solution = repository.join("solutions").join(step.name).join("src");
        copy(&solution, &course.join(step.source_folder()));
    }
    course
}

/// Files that are the same are left alone, so that a second run builds little.
fn copy(from: &Path, to: &Path) {
    if from.is_dir() {
        for name in fs::read_dir(from).unwrap().map(|entry| entry.unwrap().file_name()) {
            copy(&from.join(&name), &to.join(&name));
        }
    } else if fs::read(from).ok() != fs::read(to).ok() {
        fs::create_dir_all(to.parent().unwrap()).unwrap();
        fs::write(to, fs::read(from).unwrap()).unwrap();
    }
}
