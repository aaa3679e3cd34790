//! Submissions that came apart from the download. Each has a folder in `added/`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use crate::intake::{self, Roster};
use crate::student::{Arrival, Platform, Student, StudentId, Submitted};
use crate::submission::Submission;

pub const FOLDER: &str = "added";
const ABOUT: &str = "about.json";
const FILES: &str = "files";

#[derive(Clone, Serialize, Deserialize, clap::Args)]
pub struct Addition {
    /// An archive or a folder with one student's work, or a README alone
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// Their id in grades.csv. For a new student, the one that your gradebook has
    #[arg(long, value_name = "ID", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    student: String,
    /// A new student's name [default: the id]
    #[arg(long)]
    name: Option<String>,
    /// When they sent it, such as "2030-02-01 09:30"
    #[arg(long, value_name = "TIME")]
    submitted: Option<Submitted>,
    /// The sources that the inputs had for the student when this was added.
    #[arg(skip)]
    beside: Option<String>,
}

/// In the order in which they were added.
pub fn folders(class: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(class.join(FOLDER)).into_iter().flatten().flatten();
    let shown = entries.filter(|entry| !intake::is_hidden(&entry.file_name().to_string_lossy()));
    let mut folders: Vec<PathBuf> =
        shown.map(|entry| entry.path()).filter(|path| path.is_dir()).collect();
    folders.sort_by_key(|path| (number(path), path.clone()));
    folders
}

fn number(folder: &Path) -> Option<u32> {
    folder.file_name()?.to_str()?.split('-').next()?.parse().ok()
}

impl Addition {
    pub fn read(folder: &Path) -> Result<Addition> {
        let path = folder.join(ABOUT);
        let damaged =
            || format!("cannot read {}. Delete its folder, and add the file again", path.display());
        let kept: Addition = serde_json::from_slice(&fs::read(&path).with_context(damaged)?)
            .with_context(damaged)?;
        Ok(Addition { file: folder.join(FILES).join(&kept.file), ..kept })
    }

    /// Puts it in the roster, and says whether its student is new there.
    pub fn enrol(
        &mut self,
        roster: &mut Roster,
        zone: &TimeZone,
        admit: impl Fn(&Submission) -> Result<(), String>,
    ) -> Result<bool> {
        let typed = self.student.trim();
        let known = roster.find(typed)?;
        let namesake = roster.students().iter().find(|it| it.name.eq_ignore_ascii_case(typed));
        if let (None, Some(Student { id, name, .. })) = (&known, namesake) {
            bail!("{name} is the name of student {id}. Give the id: --student {id}");
        }
        self.student = known.as_ref().map_or(typed, StudentId::as_ref).to_owned();
        let student = Student::new(
            Platform::Plain,
            &self.student,
            self.name.as_ref().unwrap_or(&self.student),
        );
        let student = Student { arrival: Arrival::at(self.submitted), ..student };
        let beside = self.beside.get_or_insert_with(|| roster.sources_in_inputs(&student.id));
        roster
            .add(student, &intake::resolve(&self.file), beside, zone, admit)
            .with_context(|| format!("cannot add {}", self.file.display()))?;
        Ok(known.is_none())
    }

    /// Copies it into the class folder, whole or not at all, and gives its folder there.
    pub fn keep(&self, class: &Path) -> Result<PathBuf> {
        let source = intake::resolve(&self.file);
        let name = PathBuf::from(source.file_name().unwrap_or_default().to_string_lossy().as_ref());
        fs::create_dir_all(class.join(FOLDER))?;
        let staged = tempfile::tempdir_in(class.join(FOLDER))?;
        let is_read = |entry: &walkdir::DirEntry| {
            let name = entry.file_name().to_string_lossy();
            let is_module = entry
                .path()
                .strip_prefix(&source)
                .is_ok_and(|path| path.iter().any(|part| part.eq_ignore_ascii_case("src")));
            entry.depth() == 0
                || !(intake::is_hidden(&name) || intake::is_never_graded(&name) && !is_module)
        };
        for entry in WalkDir::new(&source).into_iter().filter_entry(is_read) {
            let entry = entry?;
            let inner = entry.path().strip_prefix(&source)?;
            let copy = PathBuf::from_iter(
                [staged.path(), FILES.as_ref(), &name]
                    .into_iter()
                    .chain(inner.iter().map(Path::new)),
            );
            if entry.file_type().is_file() {
                fs::create_dir_all(copy.parent().unwrap_or(&copy))?;
                fs::copy(entry.path(), copy)?;
            }
        }
        fs::write(
            staged.path().join(ABOUT),
            serde_json::to_vec_pretty(&Addition { file: name, ..self.clone() })?,
        )?;
        let next = folders(class).last().and_then(|last| number(last)).unwrap_or(0) + 1;
        let folder =
            class.join(FOLDER).join(format!("{next}-{}", StudentId::from(&*self.student).folder()));
        fs::rename(staged.keep(), &folder)?;
        Ok(folder)
    }
}
