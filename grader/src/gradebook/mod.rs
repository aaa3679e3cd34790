//! Returning grades: one column of the instructor's own gradebook export is filled in.

mod column;
mod export;
mod feedback_zip;
mod filling;
mod matching;
mod numbers;
mod table;

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use queens_checks::report::harmless;

use self::export::Export;
use crate::results::Results;

const LARGEST_EXPORT_MIB: u64 = 32;

#[derive(clap::Args)]
pub struct Request {
    /// The gradebook as Canvas, Moodle, Blackboard or Brightspace exports it
    #[arg(value_name = "EXPORT.csv")]
    export: PathBuf,
    /// The --out folder of `grade`
    #[arg(long, value_name = "DIR", default_value = "grades")]
    grades: PathBuf,
    /// The column to fill [default: the only one for grades, or the one named PA0 or Queens]
    #[arg(long, value_name = "NAME")]
    column: Option<String>,
    /// The new file to upload [default: EXPORT-graded.csv]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Also write the zip of feedback files that Moodle takes back
    #[arg(long, value_name = "FILE")]
    feedback_zip: Option<PathBuf>,
}

/// Writes the new files, and returns an account of them for the terminal.
pub fn run(request: &Request) -> Result<String> {
    let out = request.out.clone().unwrap_or_else(|| default_out(&request.export));
    for path in request.feedback_zip.iter().chain([&out]) {
        ensure!(
            path.symlink_metadata().is_err(),
            "{} exists, and is never overwritten. Delete it, or choose another name",
            path.display()
        );
    }
    ensure!(request.feedback_zip.as_ref() != Some(&out), "--out and --feedback-zip name one file");
    let results = Results::read(&request.grades)?;
    let filled = read_export(&request.export)
        .and_then(|file| {
            let export = Export::parse(&file, request.column.as_deref())?;
            let column = column::choose(&export, request.column.as_deref())?;
            filling::fill(&export, &column, &results)
        })
        .with_context(|| format!("cannot use {}", request.export.display()))?;

    let mut lines = vec![format!("Wrote {}", out.display())];
    let gradebook = Staged::write(&out, |file| Ok(file.write_all(&filled.file)?))?;
    if let Some(path) = &request.feedback_zip {
        Staged::write(path, |file| feedback_zip::write(file, &results, &request.grades))?
            .publish()?;
        lines.push(format!("Wrote {}", path.display()));
    }
    gradebook.publish()?;
    lines.extend(filled.account);
    Ok(lines.iter().map(|line| harmless(line) + "\n").collect())
}

fn default_out(export: &Path) -> PathBuf {
    let stem = export.file_stem().unwrap_or_default().to_string_lossy();
    let ending = export.extension().map_or("csv".into(), |ending| ending.to_string_lossy());
    export.with_file_name(format!("{stem}-graded.{ending}"))
}

fn read_export(path: &Path) -> Result<Vec<u8>> {
    let (mut file, most) = (Vec::new(), LARGEST_EXPORT_MIB << 20);
    File::open(path)?.take(most + 1).read_to_end(&mut file)?;
    ensure!(file.len() as u64 <= most, "it is over the limit of {LARGEST_EXPORT_MIB} MiB");
    Ok(file)
}

/// A complete file that does not have its name yet.
struct Staged<'a> {
    file: tempfile::NamedTempFile,
    path: &'a Path,
}

impl<'a> Staged<'a> {
    fn write(path: &'a Path, content: impl FnOnce(&mut File) -> Result<()>) -> Result<Self> {
        let folder = path.parent().unwrap_or(Path::new(""));
        let mut file = tempfile::Builder::new()
            .make_in(folder, |path| File::create_new(path))
            .with_context(|| cannot_write(path))?;
        content(file.as_file_mut()).with_context(|| cannot_write(path))?;
        Ok(Self { file, path })
    }

    fn publish(self) -> Result<()> {
        let published = self.file.persist_noclobber(self.path).map_err(io::Error::from);
        published.map(drop).with_context(|| cannot_write(self.path))
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
