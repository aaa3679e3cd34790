//! Each platform's time, and no guess where there is none.

use pretty_assertions::assert_eq;

use super::*;

const RULE: &str = "[late]\npercent_per_day = 10\n";
const DUE: &str = "due = \"2030-01-31 23:59\"";
const WORKSHEET: &str = "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission)
Participant 71,Ann Sample,Submitted for grading,{},100,\"Thursday, 31 January 2030, 9:00 PM\"
Participant 72,Bo Sample,Submitted for grading - 3 days 2 hours late,{},100,\"Monday, 4 February 2030, 2:00 AM\"
Participant 73,Cy Sample,Submitted for grading - 5 mins late - Graded,{},100,\"Friday, 1 February 2030, 12:04 AM\"
Participant 74,Di Sample,\"Submitted for grading - Extension granted until: 5 February 2030, 9:00 AM\",{},100,\"Monday, 4 February 2030, 2:00 AM\"
Participant 75,Ed Sample,Inskickad - 2 dagar sen,{},100,den 2 februari
";

fn worksheet(grades: [&str; 5]) -> String {
    grades.iter().fold(WORKSHEET.into(), |text: String, grade| text.replacen("{}", grade, 1))
}

#[test]
fn moodles_worksheet_gives_the_times_to_either_command() {
    let names = ["Ann Sample_71", "Bo Sample_72", "Cy Sample_73", "Di Sample_74", "Ed Sample_75"];
    let names = names.map(|name| format!("{name}_assignsubmission_file/PA0.tar"));
    for (due, inputs) in [("", "class.zip"), (DUE, "class.zip"), (DUE, "class.zip worksheet.csv")] {
        let class = Class::new();
        class.download("class.zip", &names.each_ref().map(|name| (&name[..], 1)));
        class.write("worksheet.csv", worksheet([""; 5]));
        class.write("rubric.toml", format!("{RULE}{due}"));
        class
            .run(&format!("grade {inputs} --rubric rubric.toml"))
            .success()
            .stdout(contains("until it is known how late"));
        assert_eq!(class.row("72").why_not_final().is_some(), inputs == "class.zip");
        let (filled, said) = class.fill(&worksheet([""; 5]), "");
        assert_eq!(filled, worksheet(["10", "6", "9", "10", ""]), "{said}");
        assert!(
            class.tells("72", "4 days late: 40% taken off 10 points")
                && class.tells("75", "It is not final")
        );
        class.run("grade").success().stdout(contains("No grade changed"));
    }
}

#[test]
fn the_same_work_or_a_readme_sent_later_is_not_late() {
    let class = Class::new();
    let attempt = |who: &str, day: &str| format!("PA0_{who}_attempt_2030-{day}-12-00-00");
    let mut files = Files(Vec::new());
    for (who, day, name, content) in [
        ("again", "01-30", "PA0.tar", work(1).tar()),
        ("again", "02-02", "PA0.zip", work(1).zip()),
        ("better", "01-30", "PA0.tar", work(1).tar()),
        ("better", "02-02", "PA0.tar", work(2).tar()),
        ("readme", "01-30", "PA0.tar", work(1).tar()),
        ("readme", "02-02", "README.md", b"Sent afterwards".to_vec()),
    ] {
        files = files.with(&format!("{}_{name}", attempt(who, day)), content);
        files = files.with(&format!("{}.txt", attempt(who, day)), format!("Name: Sample ({who})"));
    }
    class.write("class.zip", files.zip());
    class.write("rubric.toml", format!("{RULE}{DUE}"));
    class.run("grade class.zip --rubric rubric.toml").success();
    assert_eq!(class.totals(), [10.0, 28.0, 10.0]);
    assert!(
        class.tells("readme", "Sent afterwards") && class.tells("again", "the first time counts")
    );

    class.write("PA0.tar", work(2).tar());
    class.write("README.txt", "By e-mail");
    class
        .run("add PA0.tar --student readme --submitted 2030-01-29+10:00")
        .success()
        .stdout(contains("No grade changed"));
    class.run("add PA0.tar --student better --submitted 31+Jan+2030+9:00+PM").success();
    class.run("add README.txt --student again --submitted 2030-03-01+10:00").success();
    assert_eq!(class.totals(), [10.0, 35.0, 10.0]);
    assert!(class.tells("again", "By e-mail") && class.tells("readme", "a later attempt counts"));
}

#[test]
fn a_new_canvas_download_does_not_make_the_same_work_late() {
    let class = Class::new();
    class.write("rubric.toml", "late.percent = 50");
    class.download("class.zip", &[("ann_41_901_PA0.tar", 1), ("bo_42_902_PA0.tar", 1)]);
    class.run("grade class.zip --rubric rubric.toml").success();
    class.download("class.zip", &[("ann_LATE_41_903_PA0.tar", 1), ("bo_LATE_42_904_PA0.tar", 2)]);
    class.run("grade").success();
    assert_eq!(class.totals(), [10.0, 17.5]);
}
