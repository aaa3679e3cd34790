//! The table that ends a run.

use std::fmt::Write as _;

use queens_checks::text::{counted, escape_controls};

use crate::intake::some_of;
use crate::results::{Change, Flag, REPORT, Results, Run, Status};

/// A larger class gets its totals here, and its rows in `grades.csv`.
const MOST_ROWS: usize = 40;
const NAME_WIDTH: usize = 28;
const FLAGS: [(Flag, &str); 5] = [
    (Flag::Unmarked, "Not final until marked"),
    (Flag::LatenessUnknown, "Not final until it is known how late"),
    (Flag::MarkedEarlierCode, "Marked before the work changed"),
    (Flag::NoReadme, "No README"),
    (Flag::LikeOurs, "Like our own code"),
];

pub fn text(run: &Run) -> String {
    let Run { results, out, reused, used, warnings, .. } = run;
    let class = &results.students;
    let mut text = table(results, &results.steps_in_use());

    let graded = class.iter().filter(|row| row.status == Status::Graded).count();
    let _ = write!(text, "\nGraded {graded} of {}", class.len());
    let _ = if *reused > 0 {
        writeln!(text, ", {reused} of them unchanged.")
    } else {
        writeln!(text, ".")
    };
    for row in class.iter().filter(|row| row.status != Status::Graded) {
        let _ =
            writeln!(text, "  {}", escape_controls(&format!("{}: {}", row.student.id, row.status)));
    }
    let flags = FLAGS.into_iter().flat_map(|(flag, heading)| {
        let flagged = class.iter().filter(|row| row.flags.iter().any(|(it, _)| *it == flag));
        let ids: Vec<String> = flagged.map(|row| row.student.id.to_string()).collect();
        (!ids.is_empty()).then(|| format!("{heading}: {}", some_of(&ids)))
    });
    let doubts = class.iter().flat_map(|row| {
        let reasons = row.flagged(&[Flag::MayNotCount]).into_iter();
        reasons.map(|why| format!("Check {}: {why}.", row.student.id))
    });
    let flags = flags.chain(doubts);
    let read = used.iter().map(|(label, what)| format!("{label:<10}{what}"));
    let gap = (!used.is_empty()).then(String::new);
    for line in flags.chain(warnings.iter().cloned()).chain(changes(run)).chain(gap).chain(read) {
        text.extend([&escape_controls(&line), "\n"]);
    }
    let _ = writeln!(text, "\nGrades:   {}", out.join("grades.csv").display());
    let _ = writeln!(text, "Feedback: {}", out.join("students").display());
    let _ = writeln!(text, "Report:   {} (open it in a browser)", out.join(REPORT).display());
    text
}

/// Whose grade changed, from what to what, and why.
pub fn changes(run: &Run) -> Vec<String> {
    let Some(changes) = &run.changes else { return Vec::new() };
    if changes.is_empty() {
        return vec!["No grade changed.".into()];
    }
    let log = run.out.join(crate::results::CHANGES);
    let mut lines =
        vec![format!("{} changed, as {} records:", counted(changes.len(), "grade"), log.display())];
    lines.extend(changes.iter().take(MOST_ROWS).map(|Change { id, name, from, to, why }| {
        let [from, to] =
            [from, to].map(|total| total.map_or("no score".into(), |it| it.to_string()));
        let name = if name == id { String::new() } else { format!(" ({name})") };
        format!("  {id}{name}: from {from} to {to}: {why}")
    }));
    lines.extend(
        (changes.len() > MOST_ROWS).then(|| format!("  and {} more", changes.len() - MOST_ROWS)),
    );
    lines
}

fn table(results: &Results, columns: &[usize]) -> String {
    let class = &results.students;
    let mut text = String::new();
    let mut line = |name: &str, step: &dyn Fn(usize) -> String, total: String| {
        let name = escape_controls(name);
        let name = console::pad_str(&name, NAME_WIDTH, console::Alignment::Left, Some("..."));
        let cells: String = columns.iter().map(|&index| format!("{:>7}", step(index))).collect();
        let _ = writeln!(text, "{name}{cells}{total:>8}");
    };
    let or_dash = |value: Option<String>| value.unwrap_or_else(|| "-".into());
    let has_points = |index: usize| results.steps[index].has_points();
    line("student", &|index| format!("step{}", results.steps[index].number), "total".into());
    for row in class.iter().filter(|_| class.len() <= MOST_ROWS) {
        let step = |index: usize| {
            let step = row
                .steps
                .get(index)
                .filter(|it| has_points(index) || it.judged.judgement.is_begun());
            or_dash(step.map(|it| {
                if has_points(index) {
                    it.points.to_string()
                } else {
                    it.judged.judgement.outcome().into()
                }
            }))
        };
        line(row.student.id.as_ref(), &step, or_dash(row.total.map(|total| total.to_string())));
    }
    let mean = |points: Vec<f64>| {
        or_dash(
            (!points.is_empty())
                .then(|| format!("{:.1}", points.iter().sum::<f64>() / points.len() as f64)),
        )
    };
    let steps = |index: usize| class.iter().filter_map(move |row| row.steps.get(index));
    let totals = || class.iter().filter_map(|row| row.total);
    line(
        "(out of)",
        &|index| or_dash(has_points(index).then(|| results.steps[index].points.to_string())),
        results.max.to_string(),
    );
    line(
        "(mean)",
        &|index| {
            mean(
                steps(index).filter(|_| has_points(index)).map(|step| step.points.into()).collect(),
            )
        },
        mean(totals().map(f64::from).collect()),
    );
    let passed =
        |index| steps(index).filter(|step| step.judged.judgement.is_perfect()).count().to_string();
    line(
        "(students with full marks)",
        &passed,
        totals().filter(|&total| total >= results.max).count().to_string(),
    );
    text
}
