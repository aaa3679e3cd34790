//! What a step of the course is.

use std::collections::BTreeMap;
use std::iter;

use crate::judge::Exam;
use crate::scheme::{Deliverable, Scheme, Worth};
use crate::verdict::{CheckResult, Verdict};

/// A step's Rust files: the path below `src/`, with `/`, and the text.
pub type Sources = queens_runner::Files;
/// The sources of some steps, by their numbers.
pub type StepSources = BTreeMap<u8, Sources>;

pub struct Step {
    pub number: u8,
    /// The exercise's folder and package.
    pub name: &'static str,
    pub title: &'static str,
    pub purpose: Purpose,
    /// The last of the steps that it may use. It may use all that this one may, too.
    pub previous: Option<&'static Step>,
    pub points: u32,
    /// An extra is a bonus unless the rubric says otherwise, and no step builds on it.
    pub is_extra: bool,
    /// Whether it is compiled with optimizations. The workspace's profile must say the same.
    pub optimized: bool,
    pub text: StepText,
    /// The source of `pub fn answer`, which runs in the child.
    pub(crate) glue: &'static str,
    pub(crate) exam: fn(&mut fastrand::Rng) -> Exam,
}

/// What a step is for. The tools find a step by this, and never by its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Practice for the first search, which nothing else waits for.
    WarmUp,
    Board,
    IsSafe,
    OneSolution,
    AllSolutions,
    Printer,
    /// A plain counter, whose reference the race's times are measured in.
    Yardstick,
    Race,
    /// No tool treats it specially.
    Practice,
}

pub const BETWEEN_HINTS: &str = "\n---\n";

/// A step's folder in `grader/course`.
pub struct StepText {
    /// Rungs of Markdown, separated by [`BETWEEN_HINTS`].
    pub hints: &'static str,
    /// What [`crate::quiz::parse`] reads.
    pub quiz: &'static str,
    /// The catalogue that [`crate::mistake::named`] reads.
    pub mistakes: &'static str,
    /// `src/lib.rs` as handed out.
    pub stub: &'static str,
    pub(crate) examples: &'static str,
    /// What its `Cargo.toml` has after the part that all steps share.
    pub(crate) manifest_end: &'static str,
}

impl Step {
    /// The step's checks, drawn from a seed.
    pub fn exam(&self, seed: u64) -> Exam {
        (self.exam)(&mut fastrand::Rng::with_seed(seed))
    }

    /// The steps that this one may use.
    pub fn earlier(&self) -> impl Iterator<Item = &'static Step> + use<> {
        let nearest_first: Vec<_> = iter::successors(self.previous, |step| step.previous).collect();
        nearest_first.into_iter().rev()
    }

    /// The steps that a build of this one holds: those that it may use, and then itself.
    pub fn chain(&'static self) -> impl Iterator<Item = &'static Step> {
        self.earlier().chain([self])
    }

    /// The earlier steps that this one's code names, directly or through others, in order.
    pub fn uses<'a>(&self, sources_of: &dyn Fn(&Step) -> &'a Sources) -> Vec<&'static Step> {
        let names = |user: &Step, used: &Step| {
            let mut code = sources_of(user).values().flat_map(|text| code_lines(text));
            let name = used.crate_name();
            code.any(|line| line.contains(&name))
        };
        let mut used: Vec<&'static Step> = Vec::new();
        for step in self.earlier().collect::<Vec<_>>().into_iter().rev() {
            if names(self, step) || used.iter().any(|user| names(user, step)) {
                used.insert(0, step);
            }
        }
        used
    }

    /// The verdict on sources that are missing or just as handed out, which needs no build.
    pub fn unstarted(&self, sources: &Sources) -> Option<Verdict> {
        // Comments do not count, so a stub from any handout is known as one.
        let words = |text| code_lines(text).flat_map(str::split_whitespace);
        let is_stub = |text| words(String::as_str(text)).eq(words(self.text.stub));
        if sources.is_empty() {
            Some(Verdict::Missing)
        } else {
            sources.get("lib.rs").is_some_and(is_stub).then_some(Verdict::Unwritten { todo: None })
        }
    }

    /// The exercise as handed out: each file's path in its folder, and its text.
    pub fn starter(&self, scheme: &Scheme) -> [(&'static str, String); 3] {
        let line = |step: &Step| format!("{0} = {{ path = \"../{0}\" }}\n", step.name);
        let earlier: String = self.earlier().filter(|&step| scheme.has(step)).map(line).collect();
        let manifest = format!(course_file!("manifest.toml"), name = self.name, earlier = earlier);
        [
            ("src/lib.rs", self.text.stub.into()),
            ("Cargo.toml", manifest + self.text.manifest_end),
            ("tests/examples.rs", self.text.examples.into()),
        ]
    }

    /// Whether its stub or its given tests name the other step's crate.
    pub fn names(&self, other: &Step) -> bool {
        [self.text.stub, self.text.examples].iter().any(|text| text.contains(&other.crate_name()))
    }

    pub fn heading(&self) -> String {
        format!("Step {} ({})", self.number, self.title)
    }

    pub fn crate_name(&self) -> String {
        self.name.replace('-', "_")
    }

    pub fn source_folder(&self) -> String {
        format!("exercises/{}/src", self.name)
    }

    pub fn main_file(&self) -> String {
        format!("{}/lib.rs", self.source_folder())
    }

    pub fn lesson(&self) -> String {
        format!("docs/lessons/{}.md", self.name)
    }
}

impl Deliverable for Step {
    fn number(&self) -> u8 {
        self.number
    }

    fn name(&self) -> &str {
        self.name
    }

    fn title(&self) -> &str {
        self.title
    }

    fn heading(&self) -> String {
        self.heading()
    }

    fn usual_worth(&self) -> Worth {
        Worth { points: f64::from(self.points).into(), bonus: self.is_extra }
    }

    fn checks(&self) -> Vec<CheckResult> {
        self.exam(0).unasked(Verdict::Missing).checks
    }

    fn when_missing(&self) -> String {
        format!("There is no Rust file in {}.", self.source_folder())
    }

    fn lesson(&self) -> Option<String> {
        Some(self.lesson())
    }
}

impl PartialEq for Step {
    fn eq(&self, other: &Step) -> bool {
        self.name == other.name
    }
}

fn code_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| !line.trim_start().starts_with("//"))
}
