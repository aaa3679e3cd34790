//! The code in the lessons and quizzes, and the two given programs, compiled in one rustc call.
//!
//! A snippet is the body of a function. It sees all that the required steps' solutions export, and
//! an extra's solution by its crate name, as in `step6_symmetry::rotate`.

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::sync::OnceLock;

use queens_checks::steps::STEPS;
use queens_runner::Toolchain;

use super::page::Page;
use super::quiz;
use crate::workspace::root;

const PROGRAMS: [&str; 2] = ["queens-one", "queens-all"];

pub struct Snippets {
    /// The programs by name, then the snippets by their code.
    keys: Vec<String>,
    executable: PathBuf,
}

pub struct Run {
    pub succeeded: bool,
    /// The output, followed by the message of a panic.
    pub printed: String,
}

impl Snippets {
    pub fn shared() -> &'static Snippets {
        static SHARED: OnceLock<Snippets> = OnceLock::new();
        SHARED.get_or_init(|| {
            let lessons = STEPS.iter().flat_map(|step| Page::lesson(step).rust_blocks());
            Snippets::compile(lessons.chain(quiz::all_programs()).collect())
        })
    }

    /// Runs a snippet, given its code, or a program, given its name.
    pub fn run(&self, key: &str, arguments: &[&str]) -> Run {
        let index = self.keys.iter().position(|known| known == key);
        let index = index.unwrap_or_else(|| panic!("this was not compiled:\n{key}"));
        let mut command = Command::new(&self.executable);
        let output = command.env("SNIPPET", index.to_string()).args(arguments).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        Run { succeeded: output.status.success(), printed }
    }

    fn compile(snippets: Vec<String>) -> Snippets {
        let given = root().join("grader/course/step5-printer/bin");
        let programs = PROGRAMS.map(|name| {
            let file = given.join(format!("{name}.rs"));
            format!("mod given {{ include!({file:?}); pub fn run() {{ main(); }} }} given::run();")
        });
        let bodies = programs.iter().chain(&snippets);
        let entries: String = bodies.map(|body| format!("|| {{\n{body}\n}},\n")).collect();
        let source =
            solutions(&entries) + &include_str!("snippets.rs.in").replace("ENTRIES", &entries);

        let folder = root().join("target/tmp/book-snippets");
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("snippets.rs"), source).unwrap();
        let mut rustc = Command::new(Toolchain::find().unwrap().rustc());
        rustc.args(["--edition=2024", "-Awarnings", "snippets.rs"]).current_dir(&folder);
        let output = rustc.output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let keys = PROGRAMS.map(String::from).into_iter().chain(snippets).collect();
        Snippets { keys, executable: folder.join("snippets") }
    }
}

/// The solutions as modules. One crate stands in for all the required steps, under each one's name.
fn solutions(code: &str) -> String {
    let mut source = String::new();
    for step in STEPS {
        let name = step.crate_name();
        let file = root().join("solutions").join(step.name).join("src/lib.rs");
        if !step.is_extra {
            source += &format!("extern crate self as {name};\n");
            source += &format!("#[path = {file:?}] mod {name}_code;\npub use {name}_code::*;\n");
        } else if code.contains(&name) {
            source += &format!("#[path = {file:?}] mod {name};\n");
        }
    }
    source
}
