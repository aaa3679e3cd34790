//! The table that ends a run.

use std::fmt::Write as _;

use queens_checks::text::escape_controls;

use crate::results::{REPORT, Results, Run, Status};

/// A larger class gets its totals here, and its rows in `grades.csv`.
const MOST_ROWS: usize = 40;
const NAME_WIDTH: usize = 28;

pub fn text(run: &Run) -> String {
    let Run { results, out, reused, warnings } = run;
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
    warnings.iter().for_each(|warning| text.extend([&escape_controls(warning), "\n"]));
    let _ = writeln!(text, "\nGrades:   {}", out.join("grades.csv").display());
    let _ = writeln!(text, "Feedback: {}", out.join("students").display());
    let _ = writeln!(text, "Report:   {} (open it in a browser)", out.join(REPORT).display());
    text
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
    line("student", &|index| format!("step{}", results.steps[index].number), "total".into());
    for row in class.iter().filter(|_| class.len() <= MOST_ROWS) {
        let step = |index: usize| or_dash(row.steps.get(index).map(|step| step.points.to_string()));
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
    line("(out of)", &|index| results.steps[index].points.to_string(), results.max.to_string());
    line(
        "(mean)",
        &|index| mean(steps(index).map(|step| step.points.into()).collect()),
        mean(totals().map(f64::from).collect()),
    );
    let passed =
        |index| steps(index).filter(|step| step.mark.judgement.is_perfect()).count().to_string();
    line(
        "(students with full marks)",
        &passed,
        totals().filter(|&total| total >= results.max).count().to_string(),
    );
    text
}
