//! Submissions whose grades are known. `grader/samples/README.md` gives their format.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use queens_checks::step::{Sources, Step, StepSources};
use queens_checks::steps::{self, STEPS};
use serde::Deserialize;

use crate::workspace::{files_under, read, root, solution};

#[derive(Clone, Debug)]
pub struct Sample {
    pub name: String,
    pub steps: StepSources,
    pub flaw: Option<Flaw>,
}

/// What is wrong with a sample.
#[derive(Clone, Debug)]
pub struct Flaw {
    pub step: u8,
    /// The id of the mistake that the feedback should name.
    pub mistake: Option<String>,
    /// Whether it gives one answer whatever it is asked.
    pub is_constant: bool,
}

/// One step as a beginner might write it, with its labels.
#[derive(Deserialize)]
pub struct Beginner {
    pub step: u8,
    pub kind: String,
    pub compiles: bool,
    /// Those that a marker would accept as the wrong line.
    pub lines: Vec<u64>,
    pub code: String,
}

#[derive(Deserialize)]
struct EditFile {
    step: u8,
    #[serde(flatten)]
    samples: BTreeMap<String, EditedSample>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct EditedSample {
    mistake: Option<String>,
    style: Option<String>,
    #[serde(default)]
    constant: bool,
    edits: Vec<(String, String)>,
}

impl Sample {
    /// The reference solutions of the required steps.
    pub fn solutions() -> Sample {
        Sample::of_required_steps("solutions", solution)
    }

    /// The required steps as they are handed out.
    pub fn stubs() -> Sample {
        Sample::of_required_steps("stubs", |step| step.text.stub.into())
    }

    /// The right style in this folder of `right/`.
    pub fn style(name: &str) -> Sample {
        let mut own = StepSources::new();
        for file in files_under(&folder("right").join(name)) {
            let stem = stem(&file);
            let (step, module) = stem.split_once('.').unwrap_or((&stem, "lib"));
            let step = steps::find(step).unwrap_or_else(|| panic!("{file:?} is no step's"));
            own.entry(step.number)
                .or_default()
                .insert(module.replace('.', "/") + ".rs", read(&file));
        }
        assert!(!own.is_empty(), "no right style is called {name}");
        let mut sample = Sample { name: name.into(), ..Sample::solutions() };
        sample.steps.extend(own);
        sample
    }

    /// Writes the sample as a submission.
    pub fn write(&self, folder: &Path) {
        for (&number, sources) in &self.steps {
            let src = folder.join(steps::numbered(number).expect("a step").source_folder());
            queens_runner::write_files(&src, sources).expect("the sample can be written");
        }
    }

    fn of_required_steps(name: &str, code: impl Fn(&Step) -> String) -> Sample {
        let required = STEPS.iter().filter(|step| !step.is_extra);
        let steps = required.map(|step| (step.number, only_lib(code(step)))).collect();
        Sample { name: name.into(), steps, flaw: None }
    }

    fn flawed(self, name: &str, flaw: Flaw) -> Sample {
        Sample { name: format!("{}-{name}", flaw.step), flaw: Some(flaw), ..self }
    }
}

/// The right styles, without the reference.
pub fn right() -> Vec<Sample> {
    let styles = fs::read_dir(folder("right")).expect("the samples are there").flatten();
    let mut names: Vec<String> = styles.map(|style| stem(&style.path())).collect();
    names.sort();
    names.iter().map(|name| Sample::style(name)).collect()
}

/// The wrong samples. Each name begins with its step's number, as in `3-gives-up`.
pub fn wrong() -> Vec<Sample> {
    files_under(&folder("wrong")).iter().flat_map(|file| edited(file)).collect()
}

/// Whole steps with one mistake each.
pub fn programs() -> Vec<Sample> {
    files_under(&folder("programs")).iter().map(|file| whole_program(file)).collect()
}

/// By name: the programs that measure scores and repairs.
pub fn beginners() -> BTreeMap<String, Beginner> {
    toml::from_str(&read(&folder("beginners.toml"))).expect("the labels are well formed")
}

/// The programs of one kind in `beginners.toml` or `stalls.toml`, each among the reference solutions.
pub fn of_kind(file: &str, kind: &str) -> Vec<Sample> {
    #[derive(Deserialize)]
    struct Program {
        step: u8,
        kind: String,
        code: String,
    }
    let programs: BTreeMap<String, Program> =
        toml::from_str(&read(&folder(file))).unwrap_or_else(|error| panic!("{file}: {error}"));
    let handed_in = |program: Program| {
        let mut sample = Sample::solutions();
        sample.steps.insert(program.step, only_lib(program.code));
        sample
    };
    programs.into_values().filter(|program| program.kind == kind).map(handed_in).collect()
}

/// Right, wrong and unfinished work, as `typical-class.txt` lists it.
pub fn typical_class() -> Vec<Sample> {
    let stubs = Sample::stubs();
    let known = [right(), wrong(), vec![Sample::solutions(), stubs.clone()]].concat();
    let work = |line: &str| {
        let (name, last) = line.split_once(" up to ").unwrap_or((line, "255"));
        let sample = known.iter().find(|sample| sample.name == name);
        let mut sample = sample.unwrap_or_else(|| panic!("no sample is called {name}")).clone();
        let last: u8 = last.parse().expect("a step's number");
        sample.steps.extend(stubs.steps.clone().into_iter().filter(|(step, _)| *step > last));
        sample
    };
    read(&folder("typical-class.txt")).lines().map(work).collect()
}

/// Writes `count` submissions into a new folder, taking each of `work` in turn. No two have a begun
/// step in common, so grading one saves no work on another.
pub fn write_class(folder: &Path, work: &[Sample], count: usize) -> std::io::Result<()> {
    fs::create_dir(folder)?;
    let stubs = Sample::stubs();
    for (number, mut student) in (1..=count).zip(work.iter().cycle().cloned()) {
        for (step, sources) in &mut student.steps {
            if stubs.steps.get(step) != Some(sources) {
                let signature = format!("\npub const SAMPLE_STUDENT: usize = {number};\n");
                sources.entry("lib.rs".into()).or_default().push_str(&signature);
            }
        }
        student.write(&folder.join(format!("Sample Student {number:03}")));
    }
    Ok(())
}

fn whole_program(file: &Path) -> Sample {
    let text = read(file);
    let label = text.lines().next().and_then(|line| line.strip_prefix("// step ")?.split_once(':'));
    let (step, id) = label
        .and_then(|(step, id)| Some((steps::find(step)?.number, id.trim())))
        .unwrap_or_else(|| panic!("{file:?} must begin like `// step 3: gives-up`"));
    let mut sample = Sample::solutions();
    let mistake = (id != "none").then(|| id.into());
    sample.steps.insert(step, only_lib(text));
    sample.flawed(&stem(file), Flaw { step, mistake, is_constant: false })
}

fn edited(file: &Path) -> Vec<Sample> {
    let EditFile { step, samples } =
        toml::from_str(&read(file)).unwrap_or_else(|error| panic!("{file:?}: {error}"));
    let reference = || only_lib(solution(steps::numbered(step).expect("a step")));
    let edit = |(name, wrong): (String, EditedSample)| {
        let mut sample = wrong.style.as_deref().map_or_else(Sample::solutions, Sample::style);
        let code =
            sample.steps.entry(step).or_insert_with(reference).entry("lib.rs".into()).or_default();
        for (old, new) in &wrong.edits {
            assert_eq!(code.matches(old).count(), 1, "{name}: {old:?} must occur once");
            *code = code.replace(old, new);
        }
        sample.flawed(&name, Flaw { step, mistake: wrong.mistake, is_constant: wrong.constant })
    };
    samples.into_iter().map(edit).collect()
}

fn only_lib(text: String) -> Sources {
    Sources::from([("lib.rs".into(), text)])
}

fn folder(name: &str) -> PathBuf {
    root().join("grader/samples").join(name)
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}
