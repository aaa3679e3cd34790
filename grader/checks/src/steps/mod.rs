//! The steps of the course. Each is declared in its own folder, and named in the list here.

mod assignment;
#[cfg(test)]
mod fuzz;
mod puzzle;
mod snippet;

pub use self::assignment::Assignment;
pub use self::printer::classic;
pub use self::puzzle::solver_case;
use crate::build::Sources;
use crate::judge::Checks;
use crate::verdict::Verdict;

/// The files that every exercise has, from the calling step's `starter/`, and any others.
macro_rules! starter {
    ($($path:literal => $file:literal),* $(,)?) => {
        &[
            ("src/lib.rs", include_str!("starter/lib.rs")),
            ("Cargo.toml", include_str!("starter/manifest.toml")),
            ("tests/examples.rs", include_str!("starter/examples.rs")),
            ("tests/checks.rs", include_str!("../starter_checks.rs")),
            $(($path, include_str!($file)),)*
        ]
    };
}

mod all_solutions;
mod bitmask;
mod board;
mod is_safe;
mod one_solution;
mod printer;
mod race;
mod stack;
mod symmetry;

/// Every step, in order.
pub static STEPS: &[&Step] = &[
    &board::STEP,
    &is_safe::STEP,
    &one_solution::STEP,
    &all_solutions::STEP,
    &printer::STEP,
    &symmetry::STEP,
    &stack::STEP,
    &bitmask::STEP,
    &race::STEP,
];

pub struct Step {
    pub number: u8,
    /// The exercise's folder and package.
    pub name: &'static str,
    pub title: &'static str,
    pub points: u32,
    /// An extra is a bonus unless the rubric says otherwise, and no step builds on it.
    pub is_extra: bool,
    /// Whether it is compiled with optimizations. The workspace's profile must say the same.
    pub optimized: bool,
    /// The exercise as handed out: each file's path in its folder, and its text.
    pub starter: &'static [(&'static str, &'static str)],
    /// Rungs of Markdown, separated by a line `---`.
    pub hints: &'static str,
    /// What [`crate::quiz::parse`] reads.
    pub quiz: &'static str,
    /// The catalogue that [`crate::mistake::named`] reads.
    pub mistakes: &'static str,
    /// The source of `pub fn answer`, a [`crate::run::probe::Glue`] that runs in the child.
    pub(crate) glue: &'static str,
    pub(crate) checks: fn(&mut fastrand::Rng) -> Box<dyn Checks>,
}

impl Step {
    pub fn numbered(number: u8) -> Option<&'static Step> {
        Assignment::Rust.numbered(number)
    }

    /// The step of the course that a name or a number means.
    pub fn find(name: &str) -> Option<&'static Step> {
        Assignment::Rust.find(name)
    }

    /// Whether it is a program of the classic assignment, which has no folder and no lesson.
    pub fn is_in_c(&self) -> bool {
        Assignment::C.steps().iter().any(|program| program.name == self.name)
    }

    /// The steps that this one may use.
    pub fn earlier(&self) -> impl Iterator<Item = &'static Step> + use<> {
        let number = self.number;
        STEPS.iter().copied().filter(move |step| !step.is_extra && step.number < number)
    }

    /// Whether a build of this step holds `other`: it is this step, or one that this may use.
    pub fn is_built_from(&self, other: &Step) -> bool {
        self.number == other.number || self.earlier().any(|step| step.number == other.number)
    }

    /// The earlier steps that this one's code names, directly or through others, in order.
    pub fn uses<'a>(&self, sources_of: &dyn Fn(&Step) -> &'a Sources) -> Vec<&'static Step> {
        let names = |user: &Step, used: &Step| {
            let lines = sources_of(user).values().flat_map(|text| text.lines());
            let mut code = lines.filter(|line| !line.trim_start().starts_with("//"));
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
        let is_stub = |text: &String| text.split_whitespace().eq(self.stub().split_whitespace());
        if sources.is_empty() {
            Some(Verdict::Missing)
        } else {
            sources.get("lib.rs").is_some_and(is_stub).then_some(Verdict::Unwritten { todo: None })
        }
    }

    /// `src/lib.rs` as handed out.
    pub fn stub(&self) -> &'static str {
        self.starter[0].1
    }

    pub fn heading(&self) -> String {
        if self.is_in_c() {
            format!("{}.c ({})", self.name, self.title)
        } else {
            format!("Step {} ({})", self.number, self.title)
        }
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
