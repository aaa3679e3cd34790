//! From the points of the steps and the markers' sheets to a total.

use queens_checks::points::Points;
use queens_checks::text::counted;

use super::late::{Extension, Lateness};
use super::settings::{Exception, Rubric};
use crate::marks::Marks;
use crate::results::{Flag, Row, Status};
use crate::student::Student;

impl Rubric {
    /// Fills in a new row's total, and all that explains it. `partner` is the one who handed in.
    pub fn score(&self, row: &mut Row, earned: Points, marks: &Marks, partner: Option<&Student>) {
        row.comments.clone_from(&marks.comments);
        let exception = self.exception_for(row, partner);
        let extension = exception.as_ref().map(|it| it.extension).unwrap_or_default();
        let lateness = self.late.lateness(row.student.arrival, extension, marks.days_late());
        row.late = matches!(lateness, Lateness::Days(_) | Lateness::Marked);
        match exception {
            Some(Exception { total: Some(total), reason, .. }) => {
                row.adjustments.push(format!("total set to {total} by the instructor: {reason}"));
                (row.total, row.overridden) = (Some(total), true);
                return;
            }
            Some(Exception { reason, .. }) => row.adjustments.push(format!("extension: {reason}")),
            None => {}
        }
        if row.status != Status::Graded {
            return;
        }
        self.charge_for(lateness, row, earned);
        let given = self.take_marks(row, marks);
        let total = Points::from(f64::from(earned - row.penalty) + given);
        let cap = self.max_total.filter(|&cap| total > cap);
        row.adjustments.extend(cap.map(|cap| format!("{total} points are capped at {cap}")));
        row.total = Some(cap.unwrap_or(total));
    }

    /// The student's own extension or override, or else their partner's, whose reason is private.
    fn exception_for(&self, row: &mut Row, partner: Option<&Student>) -> Option<Exception> {
        let has_effect =
            |it: &&Exception| it.total.is_some() || !matches!(it.extension, Extension::None);
        let own = self.exception(&row.student);
        row.comments.extend(own.filter(|it| !has_effect(it)).map(|it| it.reason.clone()));
        let shared = partner.and_then(|partner| self.exception(partner)).filter(has_effect);
        let shared = shared.map(|it| Exception { reason: "as for your partner".into(), ..*it });
        own.filter(has_effect).cloned().or(shared)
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
            match marks.item(&name) {
                Some(points) => {
                    row.adjustments.push(format!("{name}: {points} of {most} points"));
                    row.manual.insert(name, points);
                }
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
