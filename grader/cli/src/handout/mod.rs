//! The `handout` command: the student's workspace, and nothing that a student must not have.

mod links;
mod manifests;
mod own_files;
mod readme;

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use queens_checks::scheme::{self, Scheme};
use queens_checks::step::Step;
use queens_checks::steps::{self, STEPS};

use crate::embedded;
use crate::new_folder::{self, Files};
use crate::rubric::Rubric;

/// The tools that a student builds. Only their `src/` and `probe/` ship: their tests hold solutions.
const TOOLS: [&str; 5] =
    ["grader/checks", "grader/coach", "grader/engine", "grader/repair", "grader/runner"];
const BUILD_SCRIPT: &str = "grader/runner/build.rs";
const PRIVATE_DOCS: [&str; 2] = ["instructor/", "maintainer/"];
/// The book's contents end here for students.
const PRIVATE_PART: &str = "# For instructors";
/// Each file's path in a handout, and in this workspace.
const COPIED: [(&str, &str); 10] = [
    (".cargo/config.toml", "grader/cli/handout/config.toml"),
    (".editorconfig", "grader/cli/handout/editorconfig"),
    (".gitattributes", ".gitattributes"),
    (".github/workflows/check.yml", "grader/cli/handout/check.yml"),
    (".gitignore", "grader/cli/handout/gitignore"),
    (".rustfmt.toml", ".rustfmt.toml"),
    (".vscode/extensions.json", "grader/cli/handout/extensions.json"),
    (".vscode/settings.json", "grader/cli/handout/settings.json"),
    ("Cargo.lock", "Cargo.lock"),
    ("LICENSE", "LICENSE"),
];

/// The rubric's paths are from the folder `beside`. Gives the files that are the instructor's.
pub fn write(folder: &Path, rubric: &Rubric, beside: &Path) -> Result<Vec<String>> {
    let (scheme, course) = (rubric.scheme(), &rubric.course);
    let mut files = ours(scheme)?;
    let brief = course.instructions.as_ref().map(|path| beside.join(path));
    let instructions = brief.as_deref().map(own_files::text).transpose()?.unwrap_or_default();
    files.insert("README.md".into(), readme::text(rubric, &instructions).into());
    let mut own = match &course.files {
        Some(path) => own_files::replace(&mut files, &beside.join(path), brief.as_deref())?,
        None => Vec::new(),
    };
    own.extend(brief.map(|path| ("README.md".into(), path)));
    for &step in STEPS.iter().filter(|&&step| !scheme.has(step)) {
        links::remove_page(&mut files, &step.lesson());
    }
    own.retain(|(path, _)| files.contains_key(path));
    for (path, source) in &own {
        links::check(&files, path).with_context(|| format!("cannot use {}", source.display()))?;
    }
    // The whole lock file pins the same versions, so failing to cut it down does no harm.
    let prune = |staged: &Path| {
        let mut cargo = Command::new("cargo");
        let _ = cargo.args(["update", "--workspace", "--offline"]).current_dir(staged).output();
    };
    new_folder::write(folder, &files, prune)?;
    Ok(own.into_iter().map(|(path, _)| path).collect())
}

fn ours(scheme: &Scheme) -> Result<Files> {
    let mut files: Files =
        COPIED.map(|(path, source)| (path.into(), embedded::text(source).into())).into();
    for step in steps::kept(scheme) {
        files.extend(step.starter(scheme).map(|(path, text)| {
            (format!("exercises/{}/{path}", step.name), for_scheme(text, scheme).into())
        }));
    }
    let sources = TOOLS.iter().flat_map(|tool| [format!("{tool}/src/"), format!("{tool}/probe/")]);
    for folder in sources.chain(["grader/course/".into()]) {
        files.extend(embedded::below(&folder).map(|(path, it)| (folder.clone() + path, it.into())));
    }
    files.insert(BUILD_SCRIPT.into(), embedded::text(BUILD_SCRIPT).into());
    for tool in TOOLS {
        let manifest = format!("{tool}/Cargo.toml");
        files.insert(manifest.clone(), manifests::without_tests(embedded::text(&manifest))?.into());
    }
    let docs = embedded::below("docs/")
        .filter(|(path, _)| !PRIVATE_DOCS.iter().any(|private| path.starts_with(private)));
    files.extend(docs.map(|(path, bytes)| (format!("docs/{path}"), bytes.into())));
    let contents = embedded::text("docs/SUMMARY.md").split(PRIVATE_PART).next().unwrap_or_default();
    files.insert("docs/SUMMARY.md".into(), contents.into());
    files.insert(scheme::FILE.into(), scheme.to_string().into());
    files.insert("Cargo.toml".into(), manifests::workspace(scheme, &TOOLS)?.into());
    let is_prose =
        |path: &str| path == ".gitignore" || path.starts_with("docs/") && path.ends_with(".md");
    for (_, bytes) in files.iter_mut().filter(|(path, _)| is_prose(path)) {
        *bytes = String::from_utf8_lossy(bytes).replace(scheme::ARCHIVE, &scheme.archive).into();
    }
    Ok(files)
}

/// A starter file in which the examples that rest on a bonus step run only on request.
fn for_scheme(text: String, scheme: &Scheme) -> String {
    let bonuses = STEPS.iter().filter(|&&step| scheme.worth(step).bonus);
    bonuses.fold(text, |text, Step { number, .. }| {
        let ignored =
            format!("#[ignore = \"needs step {number}, a bonus: run with `-- --ignored`\"]");
        text.replace(&format!("// Needs step {number}."), &ignored)
    })
}
