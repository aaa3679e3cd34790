//! The `handout` command: the student's workspace, and nothing that a student must not have.

mod manifests;

use std::path::Path;
use std::process::Command;

use anyhow::Result;
use queens_checks::scheme::{self, Scheme};
use queens_checks::step::Step;
use queens_checks::steps::STEPS;

use crate::embedded;
use crate::new_folder::{self, Files};

/// The tools that a student builds. Only their `src/` ships: their tests hold solutions.
const TOOLS: [&str; 5] =
    ["grader/checks", "grader/coach", "grader/engine", "grader/repair", "grader/runner"];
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

/// Takes a scheme and not a rubric, so that no seed and no student can end up in a handout.
pub fn write(folder: &Path, scheme: &Scheme) -> Result<()> {
    let mut files: Files =
        COPIED.map(|(path, source)| (path.into(), embedded::text(source).into())).into();
    for step in STEPS {
        files.extend(step.starter().map(|(path, text)| {
            (format!("exercises/{}/{path}", step.name), for_scheme(text, scheme).into())
        }));
    }
    let sources = TOOLS.iter().flat_map(|tool| [format!("{tool}/src/"), format!("{tool}/probe/")]);
    for folder in sources.chain(["grader/course/".into()]) {
        files.extend(embedded::below(&folder).map(|(path, it)| (folder.clone() + path, it.into())));
    }
    for tool in TOOLS {
        let manifest = format!("{tool}/Cargo.toml");
        files.insert(manifest.clone(), manifests::without_tests(embedded::text(&manifest))?.into());
    }
    let docs = embedded::below("docs/")
        .filter(|(path, _)| !PRIVATE_DOCS.iter().any(|private| path.starts_with(private)));
    files.extend(docs.map(|(path, bytes)| (format!("docs/{path}"), bytes.into())));
    let contents = embedded::text("docs/SUMMARY.md").split(PRIVATE_PART).next().unwrap_or_default();
    files.insert("docs/SUMMARY.md".into(), contents.into());
    files.insert("README.md".into(), readme(scheme).into());
    files.insert(scheme::FILE.into(), scheme.to_string().into());
    files.insert("Cargo.toml".into(), manifests::workspace(scheme, &TOOLS)?.into());
    // The whole lock file pins the same versions, so failing to cut it down does no harm.
    let prune = |staged: &Path| {
        let mut cargo = Command::new("cargo");
        let _ = cargo.args(["update", "--workspace", "--offline"]).current_dir(staged).output();
    };
    new_folder::write(folder, &files, prune)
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

fn readme(scheme: &Scheme) -> String {
    let row = |step: &&Step| {
        let worth = scheme.worth(*step);
        let points = match worth.bonus {
            true if worth.points == Default::default() => "for fun".into(),
            true => format!("{} as a bonus", worth.points),
            false => worth.points.to_string(),
        };
        format!("| [{}]({}) | {points} |\n", step.heading(), step.lesson())
    };
    let steps: String = STEPS.iter().map(row).collect();
    let template = embedded::text("grader/cli/handout/README.md");
    template.replace("{steps}", &steps).replace("{max}", &scheme.max().to_string())
}
