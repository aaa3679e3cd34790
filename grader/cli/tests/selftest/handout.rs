//! The handout: what it holds, what it must not, and a whole term spent in it.

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use predicates::prelude::*;
use predicates::str::contains;
use queens_checks::steps::STEPS;
use queens_grader::embedded;
use queens_xtask::workspace::files_under;

use crate::class::{Class, edited, reference};

const RUBRIC: &str = "seed = 918273645\n[steps.4]\nbonus = true\n[steps.1]\npoints = 12.5\n\
                      [students.sample-zz]\nextension = true\nreason = \"a private matter\"";

fn hand_out(class: &Class) -> assert_cmd::assert::Assert {
    class.write("rubric.toml", RUBRIC);
    Command::from_std(class.program())
        .args(["handout", "course", "--rubric", "rubric.toml"])
        .assert()
}

#[test]
fn a_handout_holds_no_answer_and_nothing_private() {
    let class = Class::new();
    hand_out(&class).success();
    // A private helper's first line is in no stub, hint or lesson unless the reference has leaked.
    let mut secrets = vec!["918273645".to_owned(), "sample-zz".into(), "a private matter".into()];
    for step in STEPS {
        let lines: Vec<String> = reference(step.number).lines().map(String::from).collect();
        let own = lines.windows(4).map(|lines| lines.join("\n"));
        secrets.extend(own.filter(|run| run.len() > 140 && !step.text.stub.contains(run)));
    }
    for path in files_under(&class.path("course")) {
        let name =
            path.strip_prefix(class.path("course")).unwrap().to_string_lossy().replace('\\', "/");
        assert!(
            !["solutions/", "grader/cli", "grader/xtask", "grader/samples", "docs/instructor"]
                .iter()
                .any(|part| name.starts_with(part)),
            "{name}"
        );
        let text = String::from_utf8_lossy(&fs::read(&path).unwrap()).into_owned();
        assert_eq!(secrets.iter().find(|secret| text.contains(*secret)), None, "{name}");
        for link in text
            .split("](")
            .skip(1)
            .filter(|_| name.ends_with(".md") && !name.starts_with("grader"))
        {
            let target = link.split([')', '#']).next().unwrap();
            assert!(
                target.contains(':') || path.with_file_name(target).exists(),
                "{name} links to {target}"
            );
        }
    }
    assert!(class.read("course/README.md").contains("Full marks are 78.5 points"));
    assert!(class.read("course/.github/workflows/check.yml").contains("cargo queens check"));
    assert_eq!(class.read("course/.gitattributes"), embedded::text(".gitattributes"));
}

#[test]
fn a_handout_overwrites_nothing() {
    let class = Class::new();
    class.write("course/README.md", "mine");
    hand_out(&class).code(1).stderr(contains("not an empty folder"));
    assert_eq!(files_under(&class.path("course")).len(), 1);
    assert_eq!(class.read("course/README.md"), "mine");
}

#[test]
#[cfg(unix)]
fn an_interrupted_handout_is_finished_by_the_next() {
    let class = Class::new();
    // The system kills a program at its first file over this size.
    let limited = format!("ulimit -f 1; exec {:?} handout course", class.program().get_program());
    let interrupt = || {
        Command::new("sh")
            .args(["-c", &limited])
            .current_dir(class.path(""))
            .assert()
            .interrupted();
    };
    interrupt();
    class.write("course/LICENSE", embedded::text("LICENSE"));
    class.write("course/README.md", "mine");
    hand_out(&class).code(1).stderr(contains("not an empty folder"));
    assert_eq!(class.read("course/README.md"), "mine");

    fs::remove_dir_all(class.path("course")).unwrap();
    interrupt();
    class.write("course/LICENSE", embedded::text("LICENSE"));
    hand_out(&class).success();
    assert!(class.path("course/Cargo.toml").exists());
    assert!(!class.path("course/.queens-unfinished").exists());
}

#[test]
fn every_source_of_the_tools_is_shipped() {
    let root = queens_xtask::workspace::root();
    let is_source = |path: &PathBuf| path.iter().any(|part| part == "src" || part == "course");
    let is_listed =
        |path: &PathBuf| embedded::FILES.iter().any(|(listed, _)| root.join(listed) == *path);
    let sources = files_under(&root.join("grader")).into_iter().filter(is_source);
    let unlisted: Vec<PathBuf> = sources.filter(|path| !is_listed(path)).collect();
    assert!(unlisted.is_empty(), "add these to shipped.txt: {unlisted:#?}");
}

/// These import from a DLL in a way that needs `dlltool`, which rustup does not install.
#[test]
fn a_handout_builds_with_a_bare_gnu_toolchain_on_windows() {
    let class = Class::new();
    hand_out(&class).success();
    let mut tree = Command::new(env!("CARGO"));
    tree.args(["tree", "--workspace", "--target=x86_64-pc-windows-gnu"]);
    let tree = tree.current_dir(class.path("course")).assert().success();
    tree.stdout(
        contains("windows-sys").and(contains("getrandom").or(contains("windows-link")).not()),
    );
}

#[test]
fn a_student_solves_a_handout_submits_and_gets_the_score_they_were_shown() {
    let class = Class::new();
    hand_out(&class).success();
    let linker = Path::new(env!("CARGO_TARGET_TMPDIR")).join("linker");
    if cfg!(unix) {
        // It leaves its mark only on the checks' own program, which cargo does not link.
        let script = "#!/bin/sh\ncase \"$*\" in *libqueens_probe*) touch \"$LINKED\";; esac\nexec cc \"$@\"\n";
        class.write("linker", script);
        Command::new("install").arg(class.path("linker")).arg(&linker).assert().success();
        class.write(".cargo/config.toml", format!("[target.'cfg(all())']\nlinker = {linker:?}"));
    }
    let cargo = |arguments: &[&str]| {
        let mut command = Command::new(env!("CARGO"));
        // Kept between runs, so that the libraries are built once.
        command.env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("handout"));
        command.env("LINKED", class.path("linked"));
        command.current_dir(class.path("course")).args(arguments).assert()
    };
    let untouched = cargo(&["test"]).failure().stderr(contains("warning").not());
    untouched
        .stdout(contains("Step 1 (the board) is not written yet"))
        .stdout(contains("panicked").not());

    // Only what is required: the bonus step and its part of the printer stay unwritten.
    for step in &STEPS[..3] {
        class.write(&format!("course/{}", step.main_file()), reference(step.number));
    }
    let one_only = edited(
        5,
        "all_solutions(&Board::new(size));",
        "all_solutions(&Board::new(todo!(\"{size}\")));",
    );
    class.write(&format!("course/{}", STEPS[4].main_file()), one_only);
    class.write("course/exercises/README.md", "From a sample student.");
    cargo(&["test"]).success().stdout(contains("Step 4").not());
    assert_eq!(class.path("linked").exists(), cfg!(unix));
    cargo(&["queens", "submit"]).success().stdout(contains("78.5 of 78.5"));

    class.write("class/sample.tar", fs::read(class.path("course/PA0.tar")).unwrap());
    class.grade(&["--rubric", "rubric.toml"]).success();
    assert_eq!((class.total("sample"), class.results().max.into()), (Some(78.5), 78.5));
    assert!(class.feedback("sample").contains("From a sample student."));

    // The given examples and programs hold for every solution.
    STEPS.iter().for_each(|step| {
        class.write(&format!("course/{}", step.main_file()), reference(step.number))
    });
    cargo(&["test", "--package", "step*", "--", "--include-ignored"])
        .success()
        .stdout(contains("Step 9 (the race) passes"));
    let own_tests = "/// ```\n/// assert_eq!(step0_recursion::ways(2), 3);\n/// ```\npub fn mine() {}\n#[test]\nfn mine_too() { panic!() }";
    class.write("course/exercises/step0-recursion/src/lib.rs", reference(0) + own_tests);
    let run = cargo(&["test", "--package", "step0-recursion", "--no-fail-fast"]).failure();
    run.stdout(
        contains("mine_too ... FAILED")
            .and(contains(") ... FAILED"))
            .and(contains("(recursion) passes")),
    );
    cargo(&["queens", "lesson", "0"]).success().stdout(contains("step0-recursion.html"));
    let skipped = cargo(&["test", "--test", "checks", "--", "--skip", "checks"]).success();
    skipped.stdout(contains("1 filtered out")).stdout(contains("Step 1").not());
}

#[test]
fn the_program_describes_itself() {
    let run = |arguments: &[&str]| {
        Command::from_std(Class::new().program()).current_dir(".").args(arguments).assert()
    };
    run(&["--version"]).success().stdout(contains(env!("CARGO_PKG_VERSION")));
    run(&["--help"]).success().stdout(contains("Examples:")).stdout(contains("Exit codes:"));
    run(&["completions", "bash"]).success().stdout(contains("--no-sandbox"));
    run(&["add"]).code(2);
}
