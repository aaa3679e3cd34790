//! Submissions whose grades are known. `grader/samples/README.md` gives their format.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::{fs, io};

use anyhow::{Context, Result, ensure};
use queens_checks::step::Sources;
use queens_checks::step::Step;
use queens_checks::steps::STEPS;
use serde::Deserialize;

use crate::embedded;

#[derive(Clone, Debug)]
pub struct Sample {
    pub name: String,
    /// The sources, by step number.
    pub steps: BTreeMap<u8, Sources>,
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

#[derive(Deserialize)]
struct EditFile {
    step: u8,
    #[serde(flatten)]
    entries: BTreeMap<String, Entry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    mistake: Option<String>,
    style: Option<String>,
    #[serde(default)]
    constant: bool,
    edits: Vec<(String, String)>,
}

impl Sample {
    /// The reference solutions of the required steps.
    pub fn solutions() -> Sample {
        Sample::of_required_steps("solutions", embedded::reference)
    }

    /// The required steps as they are handed out.
    pub fn stubs() -> Sample {
        Sample::of_required_steps("stubs", |step| only_lib(step.stub()))
    }

    /// The right style in this folder of `right/`.
    pub fn style(name: &str) -> Result<Sample> {
        let mut own: BTreeMap<u8, Sources> = BTreeMap::new();
        for (file, text) in texts(&format!("right/{name}")) {
            let stem = file.strip_suffix(".rs").unwrap_or_default();
            let (step, module) = stem.split_once('.').unwrap_or((stem, "lib"));
            let step = queens_checks::steps::find(step)
                .with_context(|| format!("{name}/{file} is no step's"))?;
            own.entry(step.number).or_default().insert(module.replace('.', "/") + ".rs", text);
        }
        ensure!(!own.is_empty(), "no right style is called {name}");
        let mut sample = Sample { name: name.into(), ..Sample::solutions() };
        sample.steps.extend(own);
        Ok(sample)
    }

    /// Each source's path in a submission, and its text.
    pub fn files(&self) -> impl Iterator<Item = (String, &str)> {
        let steps = STEPS.iter().filter_map(|step| Some((step, self.steps.get(&step.number)?)));
        steps.flat_map(|(step, sources)| {
            sources.iter().map(|(path, text)| (format!("{}/{path}", step.source_folder()), &**text))
        })
    }

    /// Writes the sample as a submission, and fails rather than replace a file.
    pub fn write(&self, folder: &Path) -> io::Result<()> {
        self.files().try_for_each(|(path, text)| {
            let path = folder.join(path);
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            io::Write::write_all(&mut fs::File::create_new(path)?, text.as_bytes())
        })
    }

    fn of_required_steps(name: &str, sources: impl Fn(&Step) -> Sources) -> Sample {
        let required = STEPS.iter().filter(|step| !step.is_extra);
        let steps = required.map(|step| (step.number, sources(step))).collect();
        Sample { name: name.into(), steps, flaw: None }
    }

    fn flawed(self, name: &str, flaw: Flaw) -> Sample {
        Sample { name: format!("{}-{name}", flaw.step), flaw: Some(flaw), ..self }
    }
}

/// The right styles, without the reference.
pub fn right() -> Result<Vec<Sample>> {
    let folder = |(path, _)| str::split_once(path, '/').map(|(folder, _)| folder);
    let names: BTreeSet<&str> = texts("right").filter_map(folder).collect();
    names.into_iter().map(Sample::style).collect()
}

/// The wrong samples. Each name begins with its step's number, as in `3-gives-up`.
pub fn wrong() -> Result<Vec<Sample>> {
    wrong_in("wrong")
}

/// The wrong programs that were written without sight of the rules that name mistakes.
pub fn held_out() -> Result<Vec<Sample>> {
    wrong_in("held-out")
}

fn wrong_in(folder: &str) -> Result<Vec<Sample>> {
    let mut samples = Vec::new();
    for (file, text) in texts(folder) {
        let read = match file.rsplit_once('.') {
            Some((name, "rs")) => whole_program(name, &text).map(|sample| vec![sample]),
            Some((_, "toml")) => edited(&text),
            _ => continue,
        };
        samples.extend(read.with_context(|| format!("in grader/samples/{folder}/{file}"))?);
    }
    Ok(samples)
}

fn whole_program(name: &str, text: &str) -> Result<Sample> {
    let label = text.lines().next().and_then(|line| line.strip_prefix("// step ")?.split_once(':'));
    let (step, id) = label
        .and_then(|(step, id)| Some((queens_checks::steps::find(step)?.number, id.trim())))
        .context("the first line must be like `// step 3: gives-up`")?;
    let mut sample = Sample::solutions();
    sample.steps.insert(step, only_lib(text));
    let mistake = (id != "none").then(|| id.into());
    Ok(sample.flawed(name, Flaw { step, mistake, is_constant: false }))
}

fn edited(text: &str) -> Result<Vec<Sample>> {
    let EditFile { step: number, entries } = toml::from_str(text)?;
    let step = queens_checks::steps::numbered(number)
        .with_context(|| format!("there is no step {number}"))?;
    let edit = |(name, entry): (String, Entry)| {
        let mut sample = entry.style.as_deref().map_or(Ok(Sample::solutions()), Sample::style)?;
        let sources = sample.steps.entry(number).or_insert_with(|| embedded::reference(step));
        let code = sources.entry("lib.rs".into()).or_default();
        for (old, new) in &entry.edits {
            let count = code.matches(old).count();
            ensure!(count == 1, "{name}: {old:?} occurs {count} times, and must occur once");
            *code = code.replace(old, new);
        }
        let flaw = Flaw { step: number, mistake: entry.mistake, is_constant: entry.constant };
        Ok(sample.flawed(&name, flaw))
    };
    entries.into_iter().map(edit).collect()
}

fn only_lib(text: &str) -> Sources {
    Sources::from([("lib.rs".into(), text.into())])
}

fn texts(folder: &str) -> impl Iterator<Item = (&'static str, String)> + use<> {
    let files: Vec<_> = embedded::below(&format!("grader/samples/{folder}/")).collect();
    files.into_iter().map(|(path, bytes)| (path, String::from_utf8_lossy(bytes).into()))
}
