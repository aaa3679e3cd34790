//! The handout's README: the course, its dates and its points.

use queens_checks::points::Points;
use queens_checks::step::Step;
use queens_checks::steps;

use crate::embedded;
use crate::rubric::Rubric;

pub(super) fn text(rubric: &Rubric, instructions: &str) -> String {
    let scheme = rubric.scheme();
    let bonus = |step: &Step| scheme.worth(step).points - scheme.required_points(step);
    let row = |step: &Step| {
        let zero = Points::default();
        let points = match (scheme.required_points(step), bonus(step)) {
            (_, bonus) if bonus == zero && scheme.worth(step).bonus => "for fun".into(),
            (points, bonus) if bonus == zero => points.to_string(),
            (points, bonus) if points == zero => format!("{bonus} as a bonus"),
            (points, bonus) => format!("{points}, and {bonus} as a bonus"),
        };
        format!("| [{}]({}) | {points} |\n", step.heading(), step.lesson())
    };
    let manual = rubric.manual().into_iter();
    let manual = manual
        .map(|(item, points)| format!("| {}, marked by a person | {points} |\n", as_text(&item)));
    let rows: String = steps::kept(scheme).map(row).chain(manual).collect();

    let mut total = format!("Full marks are {} points.", rubric.max());
    let bonuses: Points = steps::kept(scheme).map(bonus).sum();
    if bonuses > Points::default() {
        total += &format!(" Bonuses add up to {bonuses} more.");
    }
    total.extend(rubric.max_total.map(|cap| format!(" No total goes over {cap}.")));
    let paragraphs = [&rubric.late_rule(), instructions.trim()].map(|it| match it {
        "" => String::new(),
        _ => format!("{it}\n\n"),
    });
    let title = as_text(rubric.course.title.as_deref().unwrap_or("Eight queens"));
    // In one pass, since the instructor's words may hold braces too.
    let parts = [title, paragraphs.concat(), scheme.archive.clone(), rows, total, String::new()];
    let template = embedded::text("grader/cli/handout/README.md").split("{}");
    template.zip(&parts).flat_map(|(text, part)| [text, part]).collect()
}

/// So that Markdown shows it as it is.
fn as_text(text: &str) -> String {
    let escaped = |c| r"\`*_[]<>|".contains(c).then_some('\\').into_iter().chain([c]);
    text.chars().flat_map(escaped).collect()
}
