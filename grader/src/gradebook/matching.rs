//! Deciding which row of the export is which student's. In doubt, none is.

use std::collections::{BTreeSet, HashMap};

use super::export::{Export, Person};
use crate::intake::{Platform, Student};

/// The people are indexes into the export's.
#[derive(Clone)]
pub enum Match {
    ById(usize),
    /// The export has no id that the download has, and only one person of this name on each side.
    ByName(usize),
    Team(Vec<usize>),
    /// Several rows fit, or the one row fits several students.
    Ambiguous(Vec<usize>),
    Missing,
}

impl Match {
    /// Whose rows get the grade.
    pub fn certain(&self) -> &[usize] {
        match self {
            Self::ById(person) | Self::ByName(person) => std::slice::from_ref(person),
            Self::Team(people) => people,
            Self::Ambiguous(_) | Self::Missing => &[],
        }
    }
}

/// One match for each of `students`.
pub fn match_students(export: &Export, students: &[&Student]) -> Vec<Match> {
    let matcher = Matcher::new(export, students);
    let mut matches: Vec<_> = students.iter().map(|student| matcher.find(student)).collect();
    let mut claims = vec![0; export.people.len()];
    matches.iter().flat_map(Match::certain).for_each(|&person| claims[person] += 1);
    for found in &mut matches {
        if found.certain().iter().any(|&person| claims[person] > 1) {
            *found = Match::Ambiguous(found.certain().to_vec());
        }
    }
    matches
}

#[derive(Default)]
struct Index(HashMap<String, BTreeSet<usize>>);

impl Index {
    fn add(&mut self, key: String, person: usize) {
        if !key.is_empty() {
            self.0.entry(key).or_default().insert(person);
        }
    }

    fn get(&self, key: &str) -> impl Iterator<Item = usize> + use<'_> {
        self.0.get(key).into_iter().flatten().copied()
    }
}

struct Matcher<'a> {
    export: &'a Export,
    platform_ids: Index,
    other_ids: Index,
    names: Index,
    teams: Index,
    /// Whether the export was saved in an encoding that we read no accents from.
    lost_accents: bool,
    /// Whether the numbers in a Brightspace download are evidently the export's ids.
    shares_numbers: bool,
}

impl<'a> Matcher<'a> {
    fn new(export: &'a Export, students: &[&Student]) -> Self {
        let mut matcher = Self {
            export,
            platform_ids: Index::default(),
            other_ids: Index::default(),
            names: Index::default(),
            teams: Index::default(),
            lost_accents: export.people.iter().any(|person| person.name.contains(LOST)),
            shares_numbers: false,
        };
        for (index, person) in export.people.iter().enumerate() {
            matcher.platform_ids.add(id_key(&person.platform_id), index);
            for id in &person.other_ids {
                matcher.other_ids.add(id_key(id), index);
                if let Some((login, _domain)) = id.split_once('@') {
                    matcher.other_ids.add(id_key(login), index);
                }
            }
            matcher.names.add(matcher.name_key(&person.name), index);
            matcher.teams.add(words(person.team.as_deref().unwrap_or("")).join(" "), index);
        }
        let is_listed = |s: &&&Student| matcher.other_ids.0.contains_key(&id_key(s.id.as_ref()));
        matcher.shares_numbers = 2 * students.iter().filter(is_listed).count() >= students.len();
        matcher
    }

    fn find(&self, student: &Student) -> Match {
        let from_this_platform = student.platform == self.export.platform;
        if student.platform == Platform::Moodle {
            let team: Vec<_> = self.teams.get(&words(&student.name).join(" ")).collect();
            if !team.is_empty() {
                return Match::Team(team);
            }
        }
        let id = id_key(student.id.as_ref());
        let all_ids = || student.aliases.iter().map(|alias| id_key(alias)).chain([id.clone()]);
        let as_other_id = || all_ids().flat_map(|id| self.other_ids.get(&id));
        let name_agrees = |person: &Person| {
            let theirs = words(&person.name);
            words(&student.name).iter().any(|word| theirs.contains(word))
        };
        let people = &self.export.people;
        let (by_id, name_may_decide): (BTreeSet<_>, _) = match student.platform {
            // A team's number may equal the participant number of somebody else.
            Platform::Moodle if from_this_platform => {
                let is_no_team = |&p: &usize| people[p].team.is_none() || name_agrees(&people[p]);
                (self.platform_ids.get(&id).filter(is_no_team).collect(), false)
            }
            Platform::Canvas | Platform::Blackboard if from_this_platform => {
                (self.platform_ids.get(&id).collect(), false)
            }
            Platform::Canvas | Platform::Moodle => (BTreeSet::new(), true),
            // Its downloads carry an internal number, which may equal somebody else's id.
            Platform::Brightspace => {
                let is_no_chance = |&p: &usize| {
                    self.shares_numbers && (people[p].name.is_empty() || name_agrees(&people[p]))
                };
                (as_other_id().filter(is_no_chance).collect(), true)
            }
            Platform::Blackboard | Platform::Gradescope => (as_other_id().collect(), false),
            Platform::Git | Platform::Plain => (
                as_other_id().chain(all_ids().flat_map(|id| self.platform_ids.get(&id))).collect(),
                true,
            ),
        };
        if by_id.is_empty() && name_may_decide {
            return only(self.names.get(&self.name_key(&student.name)).collect(), Match::ByName);
        }
        // `041` and `41` are different people while the export still tells them apart.
        let is_exact = |&p: &usize| {
            let mut ids = people[p].other_ids.iter().chain([&people[p].platform_id]);
            ids.any(|id| id == student.id.as_ref())
        };
        let exact: Vec<_> = by_id.iter().copied().filter(is_exact).collect();
        let is_told_apart = student.aliases.is_empty() && exact.len() == 1;
        only(if is_told_apart { exact } else { by_id.into_iter().collect() }, Match::ById)
    }

    /// The same for `Doe, Jo` and `jo_doe`.
    fn name_key(&self, name: &str) -> String {
        let has_ascii = name.contains(|c: char| c.is_ascii_alphabetic());
        let blur = |c: char| if self.lost_accents && has_ascii && !c.is_ascii() { LOST } else { c };
        let mut words = words(&name.chars().map(blur).collect::<String>());
        words.sort();
        words.join(" ")
    }
}

const LOST: char = char::REPLACEMENT_CHARACTER;

fn only(people: Vec<usize>, certain: fn(usize) -> Match) -> Match {
    match people.as_slice() {
        [] => Match::Missing,
        &[person] => certain(person),
        _ => Match::Ambiguous(people),
    }
}

fn words(name: &str) -> Vec<String> {
    let words = name.split(|c: char| !c.is_alphanumeric() && c != LOST);
    words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

/// An id without what a spreadsheet changes: `0041`, `41`, `'0041` and `41.0` are one number.
fn id_key(id: &str) -> String {
    let number = id.trim_start_matches(['\'', '=', '"']).trim_end_matches('"');
    let number = [".0", ".00", ",0", ",00"]
        .iter()
        .find_map(|end| number.strip_suffix(end))
        .unwrap_or(number);
    number.parse::<u128>().map_or_else(|_| id.to_lowercase(), |number| number.to_string())
}
