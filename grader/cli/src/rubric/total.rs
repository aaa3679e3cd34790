//! From the points of the steps and the markers' sheets to a total.

use queens_checks::points::Points;
use queens_checks::text::counted;

use super::late::{Extension, Lateness};
use super::settings::{Exception, Rubric};
use crate::marks::{DaysLate, Marks};
use crate::results::{Flag, Row, Status};
use crate::student::Student;

impl Rubric {
    /// Fills in a new row's total, and all that explains it. `partner` is the one who handed in.
    pub fn score(&self, row: &mut Row, earned: Points, marks: &Marks, partner: Option<&Student>) {
        row.comments.clone_from(&marks.comments);
        let marked = |name: String| marks.item(&name).map(|points| (name, points));
        row.manual = self.manual().into_keys().filter_map(marked).collect();
        let remarks = self.exceptions(&row.student).filter(|it| !it.has_effect());
        row.comments.extend(remarks.map(|it| it.reason.clone()));

        let extended = own_or_shared(&row.student, partner, |it| self.extended(it));
        let extension = extended.as_ref().map(|it| it.extension).unwrap_or_default();
        // An entry for this very code comes before one for the same sources with another README.
        let typed = (marks.days_late.iter())
            .min_by_key(|it| it.code.as_ref().is_some_and(|code| *code != row.code));
        let lateness = self.late.lateness(row.student.arrival, extension, typed.map(|it| it.days));
        row.late = matches!(lateness, Lateness::Days(_) | Lateness::Marked);

        let overriding = |it: &Student| self.exceptions(it).find(|it| it.total.is_some());
        if let Some(Exception { total: Some(total), reason, .. }) =
            own_or_shared(&row.student, partner, overriding)
        {
            row.adjustments.push(format!("total set to {total} by the instructor: {reason}"));
            (row.total, row.overridden) = (Some(total), true);
            return;
        }
        row.adjustments.extend(extended.map(|it| format!("extension: {}", it.reason)));
        if let (Status::Unreadable(_), Some(place)) = (&row.status, marks.place_of_points()) {
            let why = format!(
                "the marks in {place} do not count, as the work could not be read. To give a \
                 total, set an `override` in the rubric"
            );
            row.flags.push((Flag::MayNotCount, why));
        }
        if row.status != Status::Graded {
            return;
        }
        if let (Extension::Until(_), Some(DaysLate { days: 1.., place, .. })) = (extension, typed) {
            let why = format!(
                "days_late in {place} is taken to count from the extension's date. If it counts \
                 from the due date, lower it"
            );
            row.flags.push((Flag::MayNotCount, why));
        }
        self.charge_for(lateness, row, earned);
        let given = self.take_marks(row, marks);
        let total = Points::from(f64::from(earned - row.penalty) + given);
        let cap = self.max_total.filter(|&cap| total > cap);
        row.adjustments.extend(cap.map(|cap| format!("{total} points are capped at {cap}")));
        row.total = Some(cap.unwrap_or(total));
    }

    fn charge_for(&self, lateness: Lateness, row: &mut Row, earned: Points) {
        let Some(percent) = self.late.penalty(lateness) else {
            let why = match (lateness, row.student.arrival.submitted) {
                (Lateness::Marked, _) => "it is marked late, but not by how many days",
                (_, Some(_)) => "the rubric has no due date to hold its time to",
                (_, None) => "it is not known when it was handed in",
            };
            return row.flags.push((Flag::LatenessUnknown, why.into()));
        };
        if percent > 0.0 {
            let how = if let Lateness::Days(days) = lateness {
                counted(days, "day")
            } else {
                "marked".into()
            };
            row.penalty = earned.times(percent / 100.0);
            row.adjustments.push(format!("{how} late: {percent}% taken off {earned} points"));
        }
    }

    /// The points that people gave, or took.
    fn take_marks(&self, row: &mut Row, marks: &Marks) -> f64 {
        for (name, most) in self.manual() {
            match row.manual.get(&name) {
                Some(points) => row.adjustments.push(format!("{name}: {points} of {most} points")),
                None => row.flags.push((Flag::Unmarked, format!("{name} is not marked yet"))),
            }
        }
        let adjust = marks.adjust();
        row.adjustments
            .extend((adjust != 0.0).then(|| format!("adjusted by the marker: {adjust:+}")));
        for (place, _) in marks.codes.iter().filter(|(_, code)| *code != row.code) {
            row.flags.push((
                Flag::MarkedEarlierCode,
                format!("the work has changed since it was marked in {place}"),
            ));
        }
        f64::from(row.manual.values().copied().sum::<Points>()) + adjust
    }
}

/// The student's own exception of some kind, or else their partner's, whose reason is private.
fn own_or_shared<'a>(
    student: &Student,
    partner: Option<&Student>,
    find: impl Fn(&Student) -> Option<&'a Exception>,
) -> Option<Exception> {
    let shared = partner.and_then(&find);
    let shared = shared.map(|it| Exception { reason: "as for your partner".into(), ..*it });
    find(student).cloned().or(shared)
}
