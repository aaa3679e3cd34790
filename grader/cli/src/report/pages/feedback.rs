//! `feedback.html`: the words of `feedback.txt`, with the boards drawn and the code beside them.

use askama::Template;
use queens_checks::points::Points;
use queens_checks::report::graded::Detail;
use queens_checks::report::{self, Tone};
use queens_checks::scheme::Deliverable;
use queens_checks::text::escape_controls;
use queens_checks::verdict::Judgement;

use super::blocks::{self, Block};
use super::listing::Listing;
use super::parts::percent;
use crate::report::feedback_text::{Feedback, explanation, stand_in_note};
use crate::results::{JudgedStep, StepColumn};

#[derive(Template)]
#[template(path = "feedback.html", whitespace = "minimize")]
struct FeedbackPage<'a> {
    feedback: &'a Feedback<'a>,
    sections: Vec<Section<'a>>,
    code: Listing,
}

/// What the page says about one step.
struct Section<'a> {
    column: &'a StepColumn,
    earned: Points,
    judgement: &'a Judgement,
    /// A style class.
    state: &'static str,
    headline: String,
    checks: Vec<(Tone, &'static str, String)>,
    stand_in_note: Option<String>,
    /// For a step that fails: its file, and the line if one is known.
    link: Option<String>,
    explanation: Vec<Block>,
}

pub fn page(feedback: &Feedback) -> askama::Result<String> {
    let code = Listing::new(feedback);
    let sections =
        feedback.steps().filter_map(|(step, judged)| section(feedback, step, judged, &code));
    FeedbackPage { feedback, sections: sections.collect(), code }.render()
}

fn section<'a>(
    feedback: &'a Feedback,
    step: &dyn Deliverable,
    judged: &'a JudgedStep,
    code: &Listing,
) -> Option<Section<'a>> {
    let Feedback { results, scheme, row, .. } = feedback;
    let mut steps = results.steps.iter().zip(&row.steps);
    let (column, scored) = steps.find(|(column, _)| column.number == judged.number)?;
    let judgement = &judged.judgement;
    let state = match judgement {
        _ if scheme.passes(judgement) => "good",
        _ if judgement.is_begun() => "bad",
        _ => "idle",
    };
    Some(Section {
        column,
        earned: scored.points,
        judgement,
        state,
        headline: report::headline(step, judgement, scheme),
        checks: report::checks(step, judgement, scheme),
        stand_in_note: stand_in_note(judged),
        link: code.link_for(judged.number).filter(|_| state == "bad"),
        explanation: blocks::of(explanation(step, judged, scheme, Detail::Edits), code),
    })
}

impl Section<'_> {
    /// How full the step's bar is. A step without points counts its checks.
    fn share(&self) -> usize {
        match self.column.has_points() {
            true => percent(self.earned, self.column.points),
            false => percent(self.judgement.share() * 100.0, 100.0),
        }
    }
}
