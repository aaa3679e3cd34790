//! Telling a Moodle download's teams from its participants, whose numbers overlap.
//!
//! The worksheet may be in any language, so this goes by what its cells hold.

use std::collections::{BTreeSet, HashMap};

use super::export::{Export, split_identifier};
use super::identity::{Match, Name};
use crate::student::Student;

/// A column that names each person's team: the people under each [`team_key`].
struct TeamColumn {
    index: usize,
    members: HashMap<String, Vec<usize>>,
}

pub struct Teams<'a> {
    export: &'a Export,
    /// More than one, if several columns fit equally well.
    columns: Vec<TeamColumn>,
}

impl<'a> Teams<'a> {
    /// Finds the column that holds most of the names in `download`. It must explain at least as
    /// many as the number that were `confirmed` to be participants.
    pub fn new(export: &'a Export, grades: usize, download: &[&Student], confirmed: usize) -> Self {
        // Without its heading: the team stands before the grade, and a name is no team's.
        let is_name = |index: usize| index == 1 && export.is_translated_worksheet();
        let by_place =
            (0..grades).filter(|&i| !export.identity_columns.contains(&i) && !is_name(i));
        let candidates = export.header().column("group").map_or(by_place.collect(), |i| vec![i]);
        let read = |index| {
            let mut members: HashMap<_, Vec<_>> = HashMap::new();
            for person in 0..export.people.len() {
                members
                    .entry(team_key(export.row_of(person).cell(index)))
                    .or_default()
                    .push(person);
            }
            members.remove("");
            TeamColumn { index, members }
        };
        let mut columns: Vec<_> = candidates.into_iter().map(read).collect();
        let keys: Vec<_> = download.iter().map(|entry| team_key(&entry.name)).collect();
        let held =
            |column: &TeamColumn| keys.iter().filter(|k| column.members.contains_key(*k)).count();
        let most = columns.iter().map(held).fold(confirmed, usize::max);
        columns.retain(|column| held(column) == most);
        Self { export, columns }
    }

    /// Nothing, if no team has this name.
    pub fn find(&self, name: &str) -> Option<Match> {
        let mut teams = BTreeSet::new();
        for TeamColumn { index, members } in &self.columns {
            // `Team 1-1` and `Team 11` have one key.
            let mut by_spelling: HashMap<_, Vec<_>> = HashMap::new();
            for &person in members.get(&team_key(name)).into_iter().flatten() {
                by_spelling
                    .entry(self.export.row_of(person).cell(*index))
                    .or_default()
                    .push(person);
            }
            match by_spelling.remove(name) {
                Some(exact) => teams.extend([exact]),
                None => teams.extend(by_spelling.into_values()),
            }
        }
        let kind = if teams.len() == 1 { Match::Team } else { Match::Ambiguous };
        let people: BTreeSet<_> = teams.into_iter().flatten().collect();
        (!people.is_empty()).then(|| kind(people.into_iter().collect()))
    }
}

/// Moodle takes punctuation out of a folder's name.
fn team_key(name: &str) -> String {
    Some(Name::new(name).run_together()).filter(|key| !key.is_empty()).unwrap_or(name.to_owned())
}

/// Blind marking gives every entry one name, which is the word of `Participant 73`.
pub fn is_blind(export: &Export, download: &[&Student]) -> bool {
    let identifier = export.row_of(0).cell(export.header().column("identifier").unwrap_or(0));
    let word = team_key(split_identifier(identifier).0);
    match download {
        [only] => team_key(&only.name) == word,
        // The download and the worksheet may have been made in different languages.
        all => all.iter().all(|entry| entry.name == all[0].name),
    }
}
