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

/// Step 1, in a version that `mark` tells from others.
fn version(mark: &str) -> Vec<u8> {
    Files::one("step1-board/src/lib.rs", format!("{}// {mark}", reference(1))).tar()
}

#[test]
fn an_old_worksheet_does_not_date_new_code() {
    let sheet = |status: &str, day: &str| {
        let header = WORKSHEET.lines().next().unwrap();
        format!("{header}\nParticipant 75,Ed Sample,{status},,100,\"{day} 2030, 10:00 AM\"\n")
    };
    let (old, new) = (sheet("Submitted", "31 January"), sheet("4 days late", "5 February"));
    for first_inputs in ["m1.zip w1.csv", "m1.zip"] {
        let class = Class::new();
        for name in ["m1.zip", "m2.zip"] {
            let entry = "Ed Sample_75_assignsubmission_file/PA0.tar";
            class.write(name, Files::one(entry, version(name)).zip());
        }
        class.write("w1.csv", &old);
        class.write("rubric.toml", format!("{RULE}{DUE}"));
        class.run(&format!("grade {first_inputs} --rubric rubric.toml")).success();
        class.run("grade m2.zip").success();
        class.fill(&old, "");
        assert_eq!(class.row("75").why_not_final().is_some(), first_inputs.contains("w1"));
        for worksheet in [&new, &old, &sheet("9 days late", "9 February")] {
            class.fill(worksheet, "");
            assert_eq!(class.totals(), [5.0], "{first_inputs}");
        }
    }
}

#[test]
fn days_late_holds_only_for_the_sources_that_it_was_given_for() {
    for has_code in [true, false] {
        let class = Class::new();
        let download = |id: u32| {
            let entry = format!("ann_LATE_41_{id}_PA0.tar");
            class.write("class.zip", Files::one(&entry, version(&entry)).zip());
        };
        download(901);
        class.write("rubric.toml", format!("{RULE}{DUE}"));
        class.run("grade class.zip --rubric rubric.toml").success();
        let first = if has_code { class.row("41").code } else { String::new() };
        class.write("grades/marks/a.csv", format!("student,days_late,code\n41,1,{first}"));
        class.write("README", "Afterwards");
        class.run("add README --student 41").success();
        assert_eq!(class.totals(), [9.0]);

        download(902);
        class.run("grade").success().stdout(contains("a.csv, row 2 was for earlier work"));
        assert!(class.row("41").why_not_final().is_some());
        let second = class.row("41").code;
        let name = if has_code { "grades/marks/b.csv" } else { "grades/marks/a.csv" };
        class.write(name, format!("student,days_late,code\n41,2,{second}"));
        class.run("grade").success();
        assert_eq!(class.totals(), [8.0]);

        class.write("PA0.tar", version("by e-mail"));
        class.run("add PA0.tar --student 41 --submitted 2030-02-04+09:30").success();
        assert_eq!(class.totals(), [6.0]);
    }
}

#[test]
fn days_late_beside_an_extension_gets_a_warning_and_new_points_do_not_change_it() {
    let class = Class::new();
    class.download("class.zip", &[("ann_LATE_41_901_PA0.tar", 1)]);
    let rubric = format!("{RULE}{DUE}\n[students.41]\nextension = 2030-02-10\nreason = \"ill\"\n");
    class.write("rubric.toml", &rubric);
    class.write("grades/marks/a.csv", "student,days_late\n41,1");
    let warning = "a.csv, row 2 is taken to count from the extension's date";
    class.run("grade class.zip --rubric rubric.toml").success().stdout(contains(warning));
    class.write("rubric.toml", rubric + "[steps.1]\npoints = 20");
    let why = "from 9 to 18: step 1 went from 10 to 20, as it is now worth 20\n";
    class.run("grade").success().stdout(contains(why));
}

#[test]
fn platform_work_that_comes_after_added_work_is_pointed_out() {
    let class = Class::new();
    class.download("class.zip", &[("ann_41_901_PA0.tar", 1)]);
    class.write("rubric.toml", format!("{RULE}{DUE}\ntime_zone = \"Europe/Paris\""));
    class.run("grade class.zip --rubric rubric.toml").success();
    class.write("PA0.tar", version("by e-mail"));
    let warning = || contains("Check 41: the download has work that came after");
    let mut add = Command::from_std(class.program());
    add.args(["add", "PA0.tar", "--student", "41", "--no-sandbox", "--submitted"]);
    add.arg("Date: Fri, 1 Feb 2030 00:30:00 +0100").assert().success().stdout(warning().not());
    assert_eq!(class.totals(), [9.0]);
    class.write("class.zip", Files::one("ann_41_902_PA0.tar", version("newer")).zip());
    class.run("grade").success().stdout(warning());
    assert!(class.read("grades/index.html").contains("May not count as you meant"));
}
