//! `same_as`: whose submission counts for whom.

use std::collections::BTreeMap;

use anyhow::{Context, Error, Result, bail, ensure};

use super::sheet::SheetRow;
use crate::intake::Roster;
use crate::student::{Platform, Student, StudentId, id_key};

/// By the [`id_key`] of a student: their id, their partner's, and the row that says so.
type Links<'a> = BTreeMap<String, (StudentId, StudentId, &'a SheetRow)>;

/// Gives each student who names a partner that partner's submission, and returns what went wrong.
pub fn pair(rows: &[SheetRow], roster: &mut Roster) -> Vec<Error> {
    let (mut links, mut errors, mut pairs) = (Links::new(), Vec::new(), Vec::new());
    for row in rows {
        errors.extend(link(row, roster, &mut links).context(row.place.clone()).err());
    }
    for (id, _, row) in links.values() {
        match source(id, &links, roster).context(row.place.clone()) {
            Ok(source) if source == *id => {}
            Ok(source) => {
                let name = row.name.as_deref().unwrap_or(id.as_ref());
                pairs.push((Student::new(Platform::Plain, id.as_ref(), name), source));
            }
            Err(error) => errors.push(error),
        }
    }
    pairs.into_iter().for_each(|(student, source)| roster.pair(student, &source));
    errors
}

fn link<'a>(row: &'a SheetRow, roster: &Roster, links: &mut Links<'a>) -> Result<()> {
    let Some(partner) = &row.same_as else { return Ok(()) };
    let id =
        |typed: &str| roster.find(typed).map(|found| found.unwrap_or_else(|| roster.new_id(typed)));
    let (own, partner) = (id(&row.student)?, id(partner)?);
    let (_, first, said) = links.entry(key(&own)).or_insert((own, partner.clone(), row));
    ensure!(key(first) == key(&partner), "same_as is {partner}, but {first} in {}", said.place);
    Ok(())
}

/// Follows the links to a student who handed in. Partners may name each other if only one did.
fn source(start: &StudentId, links: &Links, roster: &Roster) -> Result<StudentId> {
    let has_work = |id: &&&StudentId| roster.find(id.as_ref()).is_ok_and(|found| found.is_some());
    let mut path = vec![start];
    let mut ends = loop {
        let last = path.len() - 1;
        let Some((_, next, _)) = links.get(&key(path[last])) else { break &path[last..] };
        match path.iter().position(|seen| key(seen) == key(next)) {
            Some(circle) => break &path[circle..],
            None => path.push(next),
        }
    }
    .iter()
    .filter(has_work);
    match (ends.next(), ends.next()) {
        (Some(&only), None) => Ok(only.clone()),
        (Some(one), Some(other)) => {
            bail!(
                "{one} and {other} both handed in, and each names a partner. Leave same_as empty for the one whose work counts"
            )
        }
        (None, _) => bail!(
            "same_as leads to {:?}, and no submission has that id",
            path[path.len() - 1].as_ref()
        ),
    }
}

fn key(id: &StudentId) -> String {
    id_key(id.as_ref())
}
