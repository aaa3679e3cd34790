//! One term on Canvas, as the guide tells it.

use pretty_assertions::assert_eq;

use super::*;

const GUIDE: &str = include_str!("../../../../../docs/instructor/guide.md");
const EXPORT: &str = "Student,ID,Section,PA0 (5)\nPoints Possible,,,100\nAnn,41,1,{}\nBo,42,1,{}\nCy,43,1,{}\nDi,44,1,{}\nEd,45,1,{}\n";

fn export(grades: [&str; 5]) -> String {
    grades.iter().fold(EXPORT.into(), |text: String, grade| text.replacen("{}", grade, 1))
}

#[test]
fn a_whole_term() {
    let class = Class::new();
    class.write("rubric.toml", GUIDE.split("```toml").nth(1).unwrap().split("```").next().unwrap());
    class.run("handout queens --rubric rubric.toml").success();
    class.download(
        "submissions.zip",
        &[("ann_41_901_PA0.tar", 5), ("bo_LATE_42_902_PA0.tar", 2), ("cy_43_903_PA0.tar", 1)],
    );
    class
        .run("grade submissions.zip --rubric rubric.toml")
        .success()
        .stdout(contains("Not final until marked: 41, 42, 43"));
    assert_eq!((f64::from(class.results().max), class.totals()), (100.0, vec![104.0, 40.0, 10.0]));
    let (filled, said) = class.fill(&export([""; 5]), "");
    assert!(
        filled == export([""; 5]) && said.contains("Not final, so left as it was (3)"),
        "{said}"
    );

    let blank =
        String::from_utf8(class.run("marks").success().get_output().stdout.clone()).unwrap();
    let code = |id| class.row(id).code;
    assert!(blank.starts_with(&format!(
        "student,name,style,adjust,comment,days_late,same_as,code\n41,ann,,,,,,{}\n",
        code("41")
    )));
    class.write(
        "grades/marks/first.csv",
        blank.replace("ann,,,", "ann,10,,Lovely").replace("cy,", "cy,6"),
    );
    class.write("grades/marks/second.csv", "student;style;days_late;same_as\n42;7,5;2;\n44;;;41\n");
    class
        .run("gradebook export.csv --out stale.csv")
        .code(1)
        .stderr(contains("sheets or the added files have changed"));
    class.run("grade").success().stdout(contains("rubric.toml (remembered)")).stdout(contains(
        "42 (bo): from 40 to 39.5: 2 days late: 20% taken off 40 points; style: 7.5 of 10 points",
    ));
    assert_eq!(class.totals(), [110.0, 39.5, 16.0, 110.0]);
    assert!(class.tells("44", "Lovely") && class.tells("44", "114 points are capped at 110"));

    class.write("mail/PA0.tar", work(2).tar());
    class.run("grade mail/PA0.tar").code(1).stderr(contains("this would drop 3 students"));
    class
        .run("add mail/PA0.tar --student 43 --submitted 2030-02-01+09:30")
        .success()
        .stdout(contains("43 (cy): from 16 to 42: other work counts"));
    class
        .run("add mail/PA0.tar --student 45 --name Ed")
        .success()
        .stdout(contains("a new student"));
    fs::remove_dir_all(class.path("mail")).unwrap();
    class.write("grades/marks/third.csv", "student,style,adjust\n45,5,-2\n");
    class.run("grade").success().stdout(contains("Marked before the work changed: 43"));

    let (filled, said) = class.fill(&export([""; 5]), "--feedback-zip feedback.zip");
    assert_eq!(filled, export(["110", "39.5", "42", "110", ""]));
    for words in [
        "would deduct again",
        "Ed (45): it is not known when",
        "cy (43): the work has changed",
        "(1):\n  44\n",
    ] {
        assert!(said.contains(words), "{words}: {said}");
    }
    let names = Vec::from_iter(class.feedback_zip().into_iter().map(|(name, _)| name));
    assert_eq!(
        names,
        [
            "student_41_901_feedback.tar",
            "student_42_902_feedback.tar",
            "student_43_903_feedback.tar"
        ]
    );

    class.write(
        "rubric.toml",
        class.read("rubric.toml") + "[students.45]\nextension = true\nreason = \"Agreed\"",
    );
    class
        .run("gradebook export.csv --out stale.csv")
        .code(1)
        .stderr(contains("the rubric has changed"));
    class
        .run("grade")
        .success()
        .stdout(contains("5 of them unchanged"))
        .stdout(contains("No grade changed"));
    assert_eq!(class.fill(&export([""; 5]), "").0, export(["110", "39.5", "42", "110", "43"]));
    let log = class.read("grades/changes.csv");
    assert!(
        log.starts_with("time,student,name,from,to,why\n")
            && log.contains(",45,Ed,,40,new in the class\n")
    );
    assert_eq!(log.lines().count(), 8, "{log}");
    class.run("export").success().stdout(contains("Exported 4 of 5"));
}

#[test]
fn no_slip_takes_a_score_away() {
    let class = Class::new();
    class.download("first.zip", &[("ann_41_901_PA0.tar", 1)]);
    class.write("second.zip", Files::one("ann_41_902_README.md", "Later").zip());
    class.run("grade first.zip").success();
    class.run("grade second.zip").code(1).stderr(contains("`grade first.zip second.zip`"));
    class.write("mail/queens.c", "int main() {}");
    class.run("add mail --student 41").code(1).stderr(contains("it holds only C files"));
    class.write("exercises/step1-board/src/lib.rs", reference(1));
    class.run("grade .").code(1).stderr(contains("this would drop 1 student"));
    class.run("grade first.zip second.zip").success().stdout(contains("No grade changed"));
    class.run("grade second.zip --replace").success().stdout(contains("from 10 to no score"));
}

#[test]
fn a_step_that_is_dropped_or_added_is_given_as_the_reason() {
    let class = Class::new();
    let work = work(1).with("exercises/step0-recursion/src/lib.rs", reference(0));
    class.write("class.zip", Files::one("ann_41_901_PA0.tar", work.tar()).zip());
    for (setting, why) in [
        ("points = 5", ""),
        ("drop = true", "10: step 0 was dropped"),
        ("points = 5", "15: step 0 was added"),
    ] {
        class.write("rubric.toml", format!("steps.0.{setting}"));
        class.run("grade class.zip --rubric rubric.toml").success().stdout(contains(why));
    }
}
