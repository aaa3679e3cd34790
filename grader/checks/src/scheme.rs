//! Which steps there are, and what each of them and of their checks is worth.

use std::collections::BTreeMap;
use std::fmt;

use crate::board::Position;
use crate::mistake::Mistake;
use crate::points::Points;
use crate::verdict::{self, CheckResult, Judgement, Repair, Verdict};

/// Where a handout keeps its scheme, from the course's top folder.
pub const FILE: &str = "grader/points.txt";
/// What a student hands in, unless the instructor has another name for it.
pub const ARCHIVE: &str = "PA0.tar";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Worth {
    pub points: Points,
    /// A bonus adds to the total and not to the maximum.
    pub bonus: bool,
}

/// Something that is handed in and earns points, as the scheme and the feedback see it.
pub trait Deliverable: Sync {
    fn number(&self) -> u8;
    fn name(&self) -> &str;
    fn title(&self) -> &str;
    fn heading(&self) -> String;
    fn usual_worth(&self) -> Worth;
    /// With none passed.
    fn checks(&self) -> Vec<CheckResult>;
    /// What to tell a student who did not hand it in.
    fn when_missing(&self) -> String;
    fn lesson(&self) -> Option<String>;

    /// Whether it is meant by `2`, `step2`, `is_safe` or `step2-is-safe`, in any letter case.
    fn is_called(&self, name: &str) -> bool {
        let name =
            name.trim().trim_end_matches(['/', '\\']).to_lowercase().replace(['_', ' '], "-");
        let (_, topic) = self.name().split_once('-').unwrap_or_default();
        let number = self.number().to_string();
        [self.name(), topic, &number, &format!("step{number}")].contains(&name.as_str())
    }
}

/// A check of the instructor's own, on one board.
#[derive(Clone, Debug)]
pub struct OwnCheck {
    pub step: u8,
    pub title: String,
    pub weight: u32,
    pub board: Position,
}

/// The worth of every step. Its text is for a handout, and has a line for each:
/// `step4-all-solutions 20 bonus`, and then any weights of its checks.
#[derive(Clone, Default)]
pub struct Scheme {
    steps: Vec<(&'static dyn Deliverable, Worth)>,
    /// What each edit of a repair leaves of the points. At 0 only the checks count, as at home.
    pub near_miss: f64,
    /// The share that a mistake keeps, by its id, where that is not the usual one.
    pub mistakes: BTreeMap<String, f64>,
    /// The weight of each of a step's usual checks, by its number, where any is not the usual one.
    pub weights: BTreeMap<u8, Vec<u32>>,
    pub own_checks: Vec<OwnCheck>,
    pub archive: String,
}

/// The way in which a step earns most.
#[derive(Clone, Copy)]
pub enum Credit<'a> {
    Checks,
    /// The checks, held down to [`TABLE_SHARE`].
    Table,
    NearMiss(&'a Repair),
    /// With the share that it keeps.
    Mistake(&'a Mistake, f64),
}

pub const TABLE_SHARE: f64 = 0.15;

impl Scheme {
    /// With the usual points.
    pub fn new<D: Deliverable>(steps: &[&'static D]) -> Scheme {
        let steps = steps.iter().map(|&step| (step as _, step.usual_worth())).collect();
        Scheme { steps, archive: ARCHIVE.into(), ..Scheme::default() }
    }

    pub fn steps(&self) -> impl Iterator<Item = &'static dyn Deliverable> {
        self.steps.iter().map(|&(step, _)| step)
    }

    pub fn find(&self, name: &str) -> Option<&'static dyn Deliverable> {
        self.steps().find(|step| step.is_called(name))
    }

    pub fn worth(&self, step: &dyn Deliverable) -> Worth {
        let found = self.steps.iter().find(|(other, _)| other.number() == step.number());
        found.map_or(step.usual_worth(), |&(_, worth)| worth)
    }

    pub fn set(&mut self, step: &dyn Deliverable, worth: Worth) {
        let found = self.steps.iter_mut().filter(|(other, _)| other.number() == step.number());
        found.for_each(|entry| entry.1 = worth);
    }

    /// Whether the step is part of this course.
    pub fn has(&self, step: &dyn Deliverable) -> bool {
        self.steps().any(|other| other.number() == step.number())
    }

    pub fn drop_step(&mut self, step: &dyn Deliverable) {
        self.steps.retain(|(other, _)| other.number() != step.number());
    }

    pub fn own_checks(&self, step: &dyn Deliverable) -> impl Iterator<Item = &OwnCheck> {
        let number = step.number();
        self.own_checks.iter().filter(move |check| check.step == number)
    }

    /// The step's checks and the instructor's, weighed, with none passed.
    pub fn checks(&self, step: &dyn Deliverable) -> Vec<CheckResult> {
        let own = self.own_checks(step).map(|check| CheckResult::new(&check.title, check.weight));
        let mut all =
            Judgement::unasked(step.checks().into_iter().chain(own).collect(), Verdict::Missing);
        self.weigh(step, &mut all);
        all.checks
    }

    /// Puts this scheme's weights in place of the usual ones.
    pub fn weigh(&self, step: &dyn Deliverable, judgement: &mut Judgement) {
        let weights = self.weights.get(&step.number()).into_iter().flatten();
        judgement.checks.iter_mut().zip(weights).for_each(|(check, &weight)| check.weight = weight);
        judgement.repairs.iter_mut().for_each(|repair| self.weigh(step, &mut repair.after));
    }

    /// Whether the check rests on a step that is a bonus here.
    pub fn is_bonus(&self, check: &CheckResult) -> bool {
        self.steps.iter().any(|(step, worth)| worth.bonus && check.needs == Some(step.number()))
    }

    /// Whether a step is whole without this check.
    pub fn is_optional(&self, check: &CheckResult) -> bool {
        check.weight == 0 || self.is_bonus(check)
    }

    /// Whether every check that is not optional passed, and not by stored answers.
    pub fn passes(&self, judgement: &Judgement) -> bool {
        !judgement.is_table()
            && judgement.checks.iter().all(|check| check.passed || self.is_optional(check))
    }

    /// The points of those of the step's checks that `counts` picks.
    pub fn share(
        &self,
        step: &dyn Deliverable,
        checks: &[CheckResult],
        counts: impl Fn(&CheckResult) -> bool,
    ) -> Points {
        self.worth(step).points.times(verdict::share(checks, |check| counts(check).into()))
    }

    pub fn earned(&self, step: &dyn Deliverable, judgement: &Judgement) -> Points {
        self.worth(step).points.times(self.credit(judgement).1)
    }

    /// The greatest share of its step that a judgement earns, and how.
    pub fn credit<'a>(&self, judgement: &'a Judgement) -> (Credit<'a>, f64) {
        if judgement.is_table() && judgement.share() > TABLE_SHARE {
            return (Credit::Table, TABLE_SHARE);
        }
        let near_misses = judgement.repairs.iter().map(|repair| {
            let kept = self.near_miss.powi(repair.edits.len() as i32);
            (Credit::NearMiss(repair), kept * repair.after.share())
        });
        // With several causes, the one that keeps least counts.
        let kept = |cause: &'a Verdict| {
            let mistake = cause.mistake()?;
            let usual = f64::from(mistake.keeps?) / 100.0;
            Some((mistake, self.mistakes.get(&mistake.id).copied().unwrap_or(usual)))
        };
        let named: Option<Vec<_>> = judgement.causes().map(kept).collect();
        let least = named.into_iter().flatten().min_by(|one, other| one.1.total_cmp(&other.1));
        let named = least.map(|(mistake, share)| (Credit::Mistake(mistake, share), share));
        let others =
            near_misses.chain(named).filter(|_| self.near_miss > 0.0 && !judgement.is_table());
        others.fold(
            (Credit::Checks, judgement.share()),
            |best, it| if it.1 > best.1 { it } else { best },
        )
    }

    /// What the step adds to full marks. The rest of its points are a bonus.
    pub fn required_points(&self, step: &dyn Deliverable) -> Points {
        let is_required = !self.worth(step).bonus;
        self.share(step, &self.checks(step), |check| is_required && !self.is_bonus(check))
    }

    /// Full marks: everything but the bonuses.
    pub fn max(&self) -> Points {
        self.steps().map(|step| self.required_points(step)).sum()
    }

    /// Reads the text that `Display` writes. The error names the line at fault.
    pub fn parse(mut self, text: &str) -> Result<Scheme, String> {
        let all = std::mem::take(&mut self.steps);
        for line in text.lines().filter(|line| !line.trim().is_empty()) {
            let mut read = || match line.split_whitespace().collect::<Vec<_>>()[..] {
                ["archive", name] if is_archive_name(name) => {
                    self.archive = name.into();
                    Some(())
                }
                [name, points, kind @ ("required" | "bonus"), ref weights @ ..] => {
                    let &(step, _) = all.iter().find(|(step, _)| step.is_called(name))?;
                    let points = points.parse::<f64>().ok()?.into();
                    let weights =
                        weights.iter().map(|it| it.parse().ok()).collect::<Option<_>>()?;
                    self.weights.insert(step.number(), weights);
                    self.steps.push((step, Worth { points, bonus: kind == "bonus" }));
                    Some(())
                }
                _ => None,
            };
            read().ok_or(format!("{FILE} has a damaged line: {line:?}"))?;
        }
        if self.steps.is_empty() {
            self.steps = all;
        }
        Ok(self)
    }

    /// Weights for the usual checks alone, at which a step's bonus is the same share of it.
    fn weights_at_home(&self, step: &dyn Deliverable) -> Vec<u32> {
        let checks = self.checks(step);
        let usual = &checks[..checks.len() - self.own_checks(step).count()];
        let required = |checks: &[CheckResult]| -> u32 {
            checks.iter().filter(|check| !self.is_bonus(check)).map(|check| check.weight).sum()
        };
        let (shown, all) = (required(usual), required(&checks));
        let is_scaled = shown != all && usual.iter().any(|check| self.is_bonus(check));
        let scale = |check| {
            if !is_scaled {
                1
            } else if self.is_bonus(check) {
                shown
            } else {
                all
            }
        };
        usual.iter().map(|check| check.weight * scale(check)).collect()
    }
}

/// Whether this names a tar file in the same way on every system, and in every shell.
pub fn is_archive_name(name: &str) -> bool {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c);
    name.len() <= 64
        && name.ends_with(".tar")
        && name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.chars().all(is_plain)
}

impl fmt::Display for Scheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for &(step, Worth { points, bonus }) in &self.steps {
            write!(f, "{} {points} {}", step.name(), if bonus { "bonus" } else { "required" })?;
            let weights = self.weights_at_home(step);
            if !step.checks().iter().map(|check| &check.weight).eq(&weights) {
                weights.iter().try_for_each(|weight| write!(f, " {weight}"))?;
            }
            writeln!(f)?;
        }
        writeln!(f, "archive {}", self.archive)
    }
}
