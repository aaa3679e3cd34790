//! The instructor's lessons, hints and quizzes, in place of ours.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use queens_checks::quiz;
use queens_checks::step::BETWEEN_HINTS;
use queens_checks::steps::STEPS;
use walkdir::{DirEntry, WalkDir};

use crate::intake::is_portable;
use crate::new_folder::Files;

const LARGEST_MB: u64 = 20;
/// A lesson shows its step's quiz between these.
const QUIZ_MARKS: [&str; 2] = ["<!-- quiz -->\n", "<!-- end -->"];

/// Puts in each file below `folder` but `skip`. Gives each one's path in the handout, and its own.
pub(super) fn replace(
    files: &mut Files,
    folder: &Path,
    skip: Option<&Path>,
) -> Result<Vec<(String, PathBuf)>> {
    ensure!(
        folder.is_dir(),
        "the rubric's `files` must be a folder, and {} is none",
        folder.display()
    );
    let is_shown = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        entry.depth() == 0
            || !(name.starts_with('.')
                || name.ends_with('~')
                || ["thumbs.db", "desktop.ini"].contains(&&*name))
    };
    let mut own: Vec<(String, PathBuf)> = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_shown) {
        let source = entry?.into_path();
        let is_skipped =
            skip.is_some_and(|skip| skip.canonicalize().ok() == source.canonicalize().ok());
        if is_skipped || source.is_dir() && (source == folder || !source.is_symlink()) {
            continue;
        }
        let mut take = || {
            ensure!(!source.is_symlink(), "it is a link. Put a copy there");
            let names =
                Vec::from_iter(source.strip_prefix(folder)?.iter().map(|it| it.to_string_lossy()));
            ensure!(names.iter().all(|name| is_portable(name)), "Windows cannot store its name");
            let path = place(files, &names.join("/"))?;
            if let Some((_, other)) = own.iter().find(|(taken, _)| *taken == path) {
                bail!("{} replaces {path} too", other.display());
            }
            files.insert(path.clone(), contents(&source, &path)?);
            Ok(path)
        };
        own.push((take().with_context(|| format!("cannot use {}", source.display()))?, source));
    }
    show_quizzes(files)?;
    Ok(own)
}

/// A Markdown file of the instructor's, as any editor saves it.
pub(super) fn text(path: &Path) -> Result<String> {
    let bytes = read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(&bytes);
    ensure!(
        !is_damaged && !text.contains('\0'),
        "{} is not text in UTF-8. Save it as that",
        path.display()
    );
    ensure!(!text.trim().is_empty(), "{} is empty", path.display());
    Ok(text
        .lines()
        .map(|line| if line.trim() == "---" { "---" } else { line })
        .flat_map(|line| [line, "\n"])
        .collect())
}

fn read(path: &Path) -> Result<Vec<u8>> {
    let about = path.metadata()?;
    ensure!(about.is_file(), "it is not a file");
    ensure!(about.len() <= LARGEST_MB << 20, "it is over {LARGEST_MB} MB");
    Ok(fs::read(path)?)
}

/// Where in the handout a file goes: in place of the one whose path ends as its own does, or else
/// beside the lessons.
fn place(files: &Files, own: &str) -> Result<String> {
    let can_be_replaced = |path: &&String| {
        path.starts_with("docs/") || path.ends_with("/hints.md") || path.ends_with("/quiz.md")
    };
    let ending = format!("/{own}").to_lowercase();
    let fits = |path: &&String| format!("/{path}").to_lowercase().ends_with(&ending);
    let in_docs = format!("docs/{}", own.strip_prefix("docs/").unwrap_or(own));
    let is_like_a_step =
        |name: &str| name.to_lowercase().starts_with("step") && name.ends_with(".md");
    match Vec::from_iter(files.keys().filter(can_be_replaced).filter(fits))[..] {
        [path] => Ok(path.clone()),
        [first, _, ..] => {
            bail!("it could replace several files, such as {first}. Put it in its step's folder")
        }
        // A misspelt lesson must not pass for a new page.
        [] if !own.rsplit('/').take(1).any(is_like_a_step)
            && (own.starts_with("docs/")
                || own.contains('/') && shares_a_folder(files, &in_docs)) =>
        {
            Ok(in_docs)
        }
        [] => bail!(
            "it replaces nothing. Name files as in lessons/step3-one-solution.md, \
             step3-one-solution/hints.md and step3-one-solution/quiz.md, and put new pages and pictures in docs/"
        ),
    }
}

fn shares_a_folder(files: &Files, path: &str) -> bool {
    files.keys().any(|other| Path::new(other).parent() == Path::new(path).parent())
}

fn contents(source: &Path, path: &str) -> Result<Vec<u8>> {
    if !path.ends_with(".md") {
        return read(source);
    }
    let text = text(source)?;
    if path.ends_with("/quiz.md") && !path.starts_with("docs/") {
        quiz::parse(&text)?;
    } else if path.ends_with("/hints.md") {
        let padded = format!("\n{text}").replace("---\n---", "---\n\n---");
        if let Some(index) = padded.split(BETWEEN_HINTS).position(|hint| hint.trim().is_empty()) {
            bail!("hint {} is empty. A line `---` stands only between two hints", index + 1);
        }
    }
    let fences = text.lines().filter(|line| line.trim_start().starts_with("```")).count();
    ensure!(fences % 2 == 0, "a code block is opened with ``` and never closed");
    Ok(text.into())
}

/// Makes each lesson show the quiz that the coach asks.
fn show_quizzes(files: &mut Files) -> Result<()> {
    let [start, end] = QUIZ_MARKS;
    for step in STEPS {
        let text = |path: &str| String::from_utf8_lossy(&files[path]).into_owned();
        let (lesson, quiz) =
            (text(&step.lesson()), text(&format!("grader/course/{}/quiz.md", step.name)));
        if let Some((before, rest)) = lesson.split_once(start) {
            let after = rest.split_once(end).map_or(rest, |(_, after)| after);
            let shown = quiz::in_a_lesson(&quiz::parse(&quiz)?);
            files.insert(
                step.lesson(),
                format!(
                    "{before}{start}\n{shown}\n\n{end}\n{}",
                    after.strip_prefix('\n').unwrap_or(after)
                )
                .into(),
            );
        }
    }
    Ok(())
}
