//! `feedback.txt`: one student's grade, and the reason for each point lost.

use queens_checks::report::graded::{self, Detail};
use queens_checks::report::{self, Page, Tone};
use queens_checks::scheme::{Deliverable, Scheme};
use queens_checks::verdict::Verdict;

use crate::results::{Mark, Results, Row, Status};
use crate::submission::Submission;

/// What one student's feedback is made from. `results` gives the steps and the maximum, and holds
/// no students.
pub struct Feedback<'a> {
    pub results: &'a Results,
    pub scheme: &'a Scheme,
    pub row: &'a Row,
    pub submission: &'a Submission,
}

pub(super) fn text(feedback: &Feedback) -> String {
    let Feedback { row, scheme, submission, .. } = feedback;
    let mut page = Page::default();
    page.say(Tone::Prose, &feedback.title());
    page.gap();
    page.say(Tone::Prose, &feedback.total_line());
    for remark in feedback.remarks() {
        page.labelled(Tone::Prose, "  - ", remark);
    }
    for (step, mark) in feedback.steps() {
        page.gap();
        page.append(step_page(step, mark, scheme, Detail::Edits));
    }
    if let Some(result) = &row.race {
        page.labelled(Tone::Prose, "  ", &result.to_string());
    }
    page.gap();
    if let Some(line) = feedback.readme_line() {
        page.say(Tone::Prose, line);
        page.quote(submission.readme.as_deref().unwrap_or_default());
    }
    page.to_text(report::WIDTH)
}

/// What `feedback.txt` says about one step, for a student who can hand in again.
pub fn step_text(step: &dyn Deliverable, mark: &Mark, scheme: &Scheme) -> String {
    step_page(step, mark, scheme, Detail::Lines).to_text(report::WIDTH)
}

fn step_page(step: &dyn Deliverable, mark: &Mark, scheme: &Scheme, detail: Detail) -> Page {
    let mut page = Page::default();
    page.say(Tone::Prose, &report::headline(step, &mark.judgement, scheme));
    if let Some(note) = stand_in_note(mark) {
        page.labelled(Tone::Prose, "  ", &note);
    }
    if !mark.judgement.is_perfect() {
        if mark.judgement.was_asked() {
            page.append(report::checklist(step, &mark.judgement, scheme));
        }
        page.gap();
        page.append(explanation(step, mark, scheme, detail));
    }
    page
}

/// What is wrong with a step, and where to read about it.
pub(super) fn explanation(
    step: &dyn Deliverable,
    mark: &Mark,
    scheme: &Scheme,
    detail: Detail,
) -> Page {
    let mut page = graded::explanation(step, &mark.judgement, scheme, detail);
    if mark.judgement.verdict == (Verdict::Unwritten { todo: None }) {
        let text = format!(
            "exercises/{}/src/lib.rs is just as it was handed out. If you did write this step, then \
             the wrong copy was sent: run `cargo queens submit` in the folder that holds your work, \
             and ask your instructor how to hand that in.",
            step.name()
        );
        page.say(Tone::Prose, &text);
    }
    if let Some(lesson) = step.lesson().filter(|_| !mark.judgement.is_perfect()) {
        page.gap();
        page.fact("Lesson:", &lesson);
    }
    page
}

impl Feedback<'_> {
    pub(super) fn title(&self) -> String {
        format!("Eight queens: feedback for {}", self.row.student.name)
    }

    /// Each adjustment, and then each note.
    pub(super) fn remarks(&self) -> impl Iterator<Item = &String> {
        self.row.adjustments.iter().chain(&self.row.notes)
    }

    /// What stands above the README, or in its place.
    pub(super) fn readme_line(&self) -> Option<&'static str> {
        match self.submission.readme {
            Some(_) => Some("Your README:"),
            None => (self.row.status == Status::Graded)
                .then_some("No README came with this submission."),
        }
    }

    /// The grade, or why there is none.
    pub(crate) fn total_line(&self) -> String {
        let advice = "This is not a zero: please talk to your instructor.";
        match (self.row.total, &self.row.status) {
            (Some(total), _) => format!("Total: {total} of {} points", self.results.max),
            (None, Status::Unreadable(cause)) => {
                format!("Your submission could not be read: {cause}. {advice}")
            }
            (None, _) => format!("The grader failed, through no fault of yours. {advice}"),
        }
    }

    /// The steps worth telling the student about: all but the extras that were never begun.
    pub(crate) fn steps(&self) -> impl Iterator<Item = (&'static dyn Deliverable, &Mark)> {
        let marks = self.scheme.steps().zip(self.row.steps.iter().map(|step| &step.mark));
        marks.filter(|&(step, mark)| {
            mark.judgement.is_begun() || self.scheme.worth(step).points != Default::default()
        })
    }
}

/// Says that the reference stood in for earlier steps, if it did.
pub(super) fn stand_in_note(mark: &Mark) -> Option<String> {
    let (last, others) = mark.stand_ins.split_last()?;
    let others: Vec<String> = others.iter().map(u8::to_string).collect();
    let steps = if others.is_empty() {
        format!("step {last}")
    } else {
        format!("steps {} and {last}", others.join(", "))
    };
    Some(format!(
        "Judged with our solution in place of your {steps}, so that a mistake costs points only once."
    ))
}
