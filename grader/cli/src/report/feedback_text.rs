//! `feedback.txt`: one student's grade, and the reason for each point lost.

use queens_checks::report::graded::{self, Detail};
use queens_checks::report::{self, Page, Tone};
use queens_checks::scheme::{Deliverable, Scheme};
use queens_checks::verdict::Verdict;

use crate::results::{JudgedStep, Results, Row, Status};
use crate::submission::Submission;

/// What one student's feedback is made from. `results` gives the steps and the maximum, and holds
/// no students.
pub struct Feedback<'a> {
    pub results: &'a Results,
    pub scheme: &'a Scheme,
    pub row: &'a Row,
    pub submission: &'a Submission,
}

pub(super) const COMMENT: &str = "Your marker writes:";

pub(super) fn text(feedback: &Feedback) -> String {
    let Feedback { row, scheme, submission, .. } = feedback;
    let mut page = Page::default();
    page.say(Tone::Prose, &feedback.title());
    page.gap();
    page.say(Tone::Prose, &feedback.total_line());
    for remark in feedback.remarks() {
        page.labelled(Tone::Prose, "  - ", remark);
    }
    for comment in &row.comments {
        page.gap();
        page.say(Tone::Prose, COMMENT);
        comment.lines().for_each(|line| page.labelled(Tone::Prose, "  ", line));
    }
    for (step, judged) in feedback.steps() {
        page.gap();
        page.append(step_page(step, judged, scheme, Detail::Edits));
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
pub fn step_text(step: &dyn Deliverable, judged: &JudgedStep, scheme: &Scheme) -> String {
    step_page(step, judged, scheme, Detail::Lines).to_text(report::WIDTH)
}

fn step_page(step: &dyn Deliverable, judged: &JudgedStep, scheme: &Scheme, detail: Detail) -> Page {
    let mut page = Page::default();
    page.say(Tone::Prose, &report::headline(step, &judged.judgement, scheme));
    if let Some(note) = stand_in_note(judged) {
        page.labelled(Tone::Prose, "  ", &note);
    }
    if !judged.judgement.is_perfect() {
        if judged.judgement.was_asked() {
            page.append(report::checklist(step, &judged.judgement, scheme));
        }
        page.gap();
        page.append(explanation(step, judged, scheme, detail));
    }
    page
}

/// What is wrong with a step, and where to read about it.
pub(super) fn explanation(
    step: &dyn Deliverable,
    judged: &JudgedStep,
    scheme: &Scheme,
    detail: Detail,
) -> Page {
    let mut page = graded::explanation(step, &judged.judgement, scheme, detail);
    if judged.judgement.verdict == (Verdict::Unwritten { todo: None }) {
        let text = format!(
            "exercises/{}/src/lib.rs is just as it was handed out. If you did write this step, then \
             the wrong copy was sent: run `cargo queens submit` in the folder that holds your work, \
             and ask your instructor how to hand that in.",
            step.name()
        );
        page.say(Tone::Prose, &text);
    }
    if let Some(lesson) = step.lesson().filter(|_| !judged.judgement.is_perfect()) {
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
            (Some(total), _) if let Some(why) = self.row.why_not_final() => {
                format!(
                    "Total so far: {total} of {} points. It is not final: {why}.",
                    self.results.max
                )
            }
            (Some(total), _) => format!("Total: {total} of {} points", self.results.max),
            (None, Status::Unreadable(cause)) => {
                format!("Your submission could not be read: {cause}. {advice}")
            }
            (None, _) => format!("The grader failed, through no fault of yours. {advice}"),
        }
    }

    /// The steps worth telling the student about: all but the extras that were never begun.
    pub(crate) fn steps(&self) -> impl Iterator<Item = (&'static dyn Deliverable, &JudgedStep)> {
        let steps = self.scheme.steps().zip(self.row.steps.iter().map(|step| &step.judged));
        steps.filter(|&(step, judged)| {
            judged.judgement.is_begun() || self.scheme.worth(step).points != Default::default()
        })
    }
}

/// Says that the reference stood in for earlier steps, if it did.
pub(super) fn stand_in_note(judged: &JudgedStep) -> Option<String> {
    let (last, others) = judged.stand_ins.split_last()?;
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
