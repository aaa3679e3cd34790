//! Deciding which row of the export is which student's. In doubt, none is.

use std::collections::{BTreeSet, HashMap};

use super::export::Export;
use super::identity::{Match, Name};
use super::moodle::{self, Teams};
use crate::student::{Platform, Student, id_key};

/// One match for each of `students`. `grades` is the column that is to be filled.
pub fn match_students(export: &Export, grades: usize, students: &[&Student]) -> Vec<Match> {
    let matcher = Matcher::new(export, students);
    let mut matches: Vec<_> = students.iter().map(|student| matcher.find(student)).collect();
    if export.platform == Platform::Moodle {
        let confirmed = matches.iter().filter(|found| matches!(found, Match::ById(_))).count();
        let teams = Teams::new(export, grades, students, confirmed);
        for (student, found) in students.iter().zip(&mut matches) {
            if student.platform == Platform::Moodle
                && let Some(team) = teams.find(&student.name)
            {
                *found = team;
            }
        }
    }
    // The row of a group's member is that member's own, once a sheet names them.
    let is_partner = |(student, found): (&&Student, &Match)| {
        student.same_as.as_ref().and(found.certain().first().copied())
    };
    let partners: BTreeSet<usize> = students.iter().zip(&matches).filter_map(is_partner).collect();
    for (student, found) in students.iter().zip(&mut matches) {
        if let (None, Match::Team(people)) = (&student.same_as, found) {
            people.retain(|person| !partners.contains(person));
        }
    }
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

    /// The people who have any of `keys`.
    fn get(&self, keys: impl IntoIterator<Item = String>) -> BTreeSet<usize> {
        keys.into_iter().filter_map(|key| self.0.get(&key)).flatten().copied().collect()
    }
}

struct Matcher<'a> {
    export: &'a Export,
    platform_ids: Index,
    other_ids: Index,
    by_name: Index,
    /// One for each of the export's people.
    names: Vec<Name>,
    /// Whether the numbers in a Brightspace download are evidently the export's ids.
    shares_numbers: bool,
    /// Whether the export has the student numbers that a Brightspace download gives beside names.
    shares_aliases: bool,
    /// Whether this is a Moodle worksheet for a download that hides the names.
    is_blind: bool,
}

impl<'a> Matcher<'a> {
    fn new(export: &'a Export, students: &[&Student]) -> Self {
        let names: Vec<_> = export.people.iter().map(|person| Name::new(&person.name)).collect();
        let [mut platform_ids, mut other_ids, mut by_name] = <[Index; 3]>::default();
        for (index, person) in export.people.iter().enumerate() {
            platform_ids.add(id_key(&person.platform_id), index);
            for id in &person.other_ids {
                other_ids.add(id_key(id), index);
                if let Some((login, _domain)) = id.split_once('@') {
                    other_ids.add(id_key(login), index);
                }
            }
            names[index].spellings().for_each(|spelling| by_name.add(spelling, index));
        }
        let is_listed = |id: &str| other_ids.0.contains_key(&id_key(id));
        let listed = students.iter().filter(|student| is_listed(student.id.as_ref())).count();
        Self {
            export,
            shares_numbers: 2 * listed >= students.len(),
            shares_aliases: students.iter().flat_map(|s| &s.aliases).any(|id| is_listed(id)),
            is_blind: export.platform == Platform::Moodle && moodle::is_blind(export, students),
            platform_ids,
            other_ids,
            by_name,
            names,
        }
    }

    fn find(&self, student: &Student) -> Match {
        let id = || [id_key(student.id.as_ref())];
        let all_ids = || student.aliases.iter().map(|alias| id_key(alias)).chain(id());
        let from_this_platform = student.platform == self.export.platform;
        match student.platform {
            Platform::Moodle if from_this_platform => self.participant(student),
            Platform::Canvas | Platform::Blackboard if from_this_platform => {
                self.by_id(student, self.platform_ids.get(id()))
            }
            Platform::Canvas | Platform::Moodle => self.by_internal_number(student),
            Platform::Brightspace if self.shares_aliases && !student.aliases.is_empty() => {
                self.by_student_number(student)
            }
            Platform::Brightspace => self.by_internal_number(student),
            Platform::Blackboard | Platform::Gradescope => {
                self.by_id(student, self.other_ids.get(all_ids()))
            }
            Platform::Git | Platform::Plain => {
                let people = &self.other_ids.get(all_ids()) | &self.platform_ids.get(all_ids());
                if people.is_empty() { self.by_name(student) } else { self.by_id(student, people) }
            }
        }
    }

    /// The number may be a team's, and equal the participant number of somebody else.
    fn participant(&self, student: &Student) -> Match {
        match self.by_id(student, self.platform_ids.get([id_key(student.id.as_ref())])) {
            Match::ById(person) if !self.is_blind && !self.name_agrees(student, person) => {
                Match::Unconfirmed(person)
            }
            found => found,
        }
    }

    /// A platform's own number may equal somebody else's id in another system.
    fn by_internal_number(&self, student: &Student) -> Match {
        let numbered = self.other_ids.get([id_key(student.id.as_ref())]);
        let is_trusted = student.platform == Platform::Brightspace && self.shares_numbers;
        let is_confirmed = |&person: &usize| {
            self.name_agrees(student, person) || (is_trusted && self.is_plausible(student, person))
        };
        let confirmed: BTreeSet<_> = numbered.iter().copied().filter(is_confirmed).collect();
        if !confirmed.is_empty() {
            return self.by_id(student, confirmed);
        }
        match (self.by_name(student), numbered.first()) {
            (Match::Missing, Some(&person)) => Match::Unconfirmed(person),
            (found, _) => found,
        }
    }

    /// The number was part of a name, so it may also be a group's year or room.
    fn by_student_number(&self, student: &Student) -> Match {
        let people = self.other_ids.get(student.aliases.iter().map(|alias| id_key(alias)));
        match self.by_id(student, people) {
            Match::ById(person) if !self.is_plausible(student, person) => {
                Match::Unconfirmed(person)
            }
            found => found,
        }
    }

    fn by_id(&self, student: &Student, people: BTreeSet<usize>) -> Match {
        // `041` and `41` are different people while the export still tells them apart.
        let is_exact = |&person: &usize| {
            let person = &self.export.people[person];
            person.other_ids.iter().chain([&person.platform_id]).any(|id| id == student.id.as_ref())
        };
        let exact: Vec<_> = people.iter().copied().filter(is_exact).collect();
        let is_told_apart = student.aliases.is_empty() && exact.len() == 1;
        Match::only(if is_told_apart { exact } else { people.into_iter().collect() }, Match::ById)
    }

    fn by_name(&self, student: &Student) -> Match {
        let people = self.by_name.get(names_of(student).iter().flat_map(Name::spellings));
        Match::only(people.into_iter().collect(), Match::ByName)
    }

    fn name_agrees(&self, student: &Student, person: usize) -> bool {
        names_of(student).iter().any(|name| name.agrees_with(&self.names[person]))
    }

    /// Whether the row's name does not speak against an id that is likely to be right.
    fn is_plausible(&self, student: &Student, person: usize) -> bool {
        let theirs = &self.names[person];
        theirs.is_blank() || names_of(student).iter().any(|name| name.shares_a_word_with(theirs))
    }
}

/// The student's name as an export may have it.
fn names_of(student: &Student) -> [Name; 2] {
    [Name::new(&student.name), Name::without_accents(&student.name)]
}
