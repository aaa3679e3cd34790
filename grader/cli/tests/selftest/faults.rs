//! Nothing outside a student's code changes a grade, and no code can pose as a fault of ours.
//!
//! Each fault is injected at an exact moment, by a compiler or a program that strikes once.

#![cfg(target_os = "linux")]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use assert_cmd::assert::{Assert, OutputAssertExt};
use predicates::prelude::*;
use predicates::str::contains;
use pretty_assertions::assert_eq;
use queens_runner::Toolchain;
use queens_xtask::skip::skip;

use crate::class::{Class, edited, reference};

const SYSTEM_CALLS: &str = r#"
unsafe extern "C" {
    safe fn clock() -> u64;
    safe fn getpid() -> i32;
    safe fn getppid() -> i32;
    safe fn kill(pid: i32, signal: i32) -> i32;
}
fn work(milliseconds: u64) {
    let end = clock() + 1000 * milliseconds;
    while clock() < end {}
}"#;

fn write_script(class: &Class, path: &str, body: &str) {
    // Written by another process, so that no child of ours can inherit it while it is open.
    class.write("script", format!("#!/bin/sh\n{body}\n"));
    fs::create_dir_all(class.path(path).parent().unwrap()).unwrap();
    Command::new("cp").arg(class.path("script")).arg(class.path(path)).assert().success();
    fs::set_permissions(class.path(path), fs::Permissions::from_mode(0o755)).unwrap();
}

/// Shell code that does `fault` the first time that an argument holds `word`.
fn once(class: &Class, word: &str, fault: &str) -> String {
    let struck = class.path("struck");
    format!("case \"$*\" in *{word}*) if mkdir {struck:?} 2>/dev/null; then {fault}; fi;; esac")
}

/// Without the sandbox, in which a fault could not remember having struck.
fn grade_with_tools(class: &Class, arguments: &[&str]) -> Assert {
    let path = format!("{}:{}", class.path("tools/bin").display(), std::env::var("PATH").unwrap());
    let mut grader = class.program();
    grader.args(["grade", "class", "--no-sandbox"]).args(arguments);
    let outcome = grader.env("PATH", path).env_remove("CARGO").assert();
    assert!(class.path("struck").exists(), "the fault was never injected");
    outcome
}

fn break_rustc(class: &Class, word: &str, fault: &str) {
    let real = Toolchain::find().unwrap();
    let (tools, libraries) = (class.path("tools"), real.library_folder());
    let is_asked = format!("[ \"$1\" = --print ] && echo {tools:?} && echo {libraries:?} && exit");
    let body = format!("{is_asked}\n{}\nexec {:?} \"$@\"", once(class, word, fault), real.rustc());
    write_script(class, "tools/bin/rustc", &body);
}

/// Step 2, with this done in each call. `calls` counts them, and `struck` is a path.
fn is_safe_that(class: &Class, action: &str) -> String {
    let before = format!(
        "static CALLS: std::sync::Mutex<u32> = std::sync::Mutex::new(0);
         let (mut calls, struck) = (CALLS.lock().unwrap(), {:?});
         *calls += 1;
         {action};
         for (queen_row",
        class.path("struck")
    );
    edited(2, "for (queen_row", &before) + SYSTEM_CALLS
}

#[test]
fn a_compiler_that_is_stopped_or_cannot_write_changes_no_grade() {
    let disk_is_full = "trap '' XFSZ; ulimit -f 0";
    for word in ["exercises/step2", "reference/step1", "reference/step3", "main.rs", "probe/"] {
        for fault in ["kill -TERM $$", disk_is_full] {
            let class = Class::new();
            class.write("class/a/step2-is-safe/src/lib.rs", reference(2));
            class.write("class/a/step4-all-solutions/src/lib.rs", reference(4));
            break_rustc(&class, word, fault);
            grade_with_tools(&class, &[]).success();
            assert_eq!(class.total("a"), Some(45.0), "{word}: {fault}");
        }
    }
}

#[test]
fn a_linker_or_a_part_of_the_c_compiler_that_is_stopped_changes_no_grade() {
    let class = Class::new();
    class.submit("a", 1, &[]);
    let break_cc = |word, fault| {
        let body = format!("{}\nexec /usr/bin/cc \"$@\"", once(&class, word, fault));
        write_script(&class, "tools/bin/cc", &body);
    };
    break_cc("step1", "kill -TERM $$");
    grade_with_tools(&class, &[]).success();
    assert_eq!(class.total("a"), Some(10.0));

    fs::remove_dir(class.path("struck")).unwrap();
    // Only the first dialect that is tried accepts this.
    let program =
        format!("{}int f() {{ asm(\"\"); }} int true;", include_str!("c_assignment/queens.c"));
    class.write("class/a/8queens-one-soln.c", program);
    break_cc("8queens", "echo Terminated signal terminated program cc1 >&2; exit 1");
    grade_with_tools(&class, &["--assignment", "c"]).success();
    assert_eq!(class.total("a"), Some(100.0));
}

#[test]
fn a_program_that_is_stopped_from_outside_is_judged_again() {
    for signal in [libc::SIGTERM, libc::SIGINT, libc::SIGHUP, libc::SIGKILL] {
        let class = Class::new();
        let stop =
            format!("if std::fs::create_dir(struck).is_ok() {{ kill(getpid(), {signal}); }}");
        class.submit("a", 2, &[(2, is_safe_that(&class, &stop))]);
        grade_with_tools(&class, &[]).success();
        assert_eq!(class.total("a"), Some(35.0), "signal {signal}");
    }
}

#[test]
fn a_killed_run_goes_on_from_where_it_stopped() {
    let class = Class::new();
    class.submit("a", 1, &[]);
    let kill =
        format!("if std::fs::create_dir(struck).is_ok() {{ kill(getppid(), {}); }}", libc::SIGKILL);
    class.submit("b", 2, &[(2, is_safe_that(&class, &kill))]);
    grade_with_tools(&class, &["--jobs", "1"]).interrupted();
    grade_with_tools(&class, &[]).success().stdout(contains("1 of them unchanged"));
    assert_eq!([class.total("a"), class.total("b")], [Some(10.0), Some(35.0)]);
}

#[test]
fn a_suspended_grader_charges_each_call_its_own_time() {
    let (stop, go_on) = (libc::SIGSTOP, libc::SIGCONT);
    let while_suspended = |work: &str, resumed_ms: u32| {
        let class = Class::new();
        let action = format!(
            "let first_in = |build: &str| std::fs::create_dir(struck.to_owned() + build).is_ok();
             let is_first = *calls == 1 && (first_in(\"\") || first_in(\"-optimized\"));
             if is_first {{ kill(getppid(), {stop}); }}
             {work};
             if *calls == 30 {{ kill(getppid(), {go_on}); work({resumed_ms}); }}"
        );
        // In a macro, where the search for a repair leaves the signals alone.
        let action = format!("macro_rules! act {{ () => {{{{ {action} }}}} }} act!()");
        class.submit("a", 2, &[(2, is_safe_that(&class, &action))]);
        grade_with_tools(&class, &[]).success();
        class.row("a").steps.remove(1).judged.judgement
    };
    assert!(while_suspended("if *calls < 30 { work(15) }", 60).is_perfect());
    // After this hang, the other calls have 50 ms.
    let slow = while_suspended("if is_first { work(700) }", 30);
    assert_eq!(slow.checks.iter().filter(|check| !check.passed).count(), 1, "{slow:?}");
}

#[test]
fn a_hang_on_one_board_takes_no_time_from_another() {
    let class = Class::new();
    let on_empty_boards = |action: &str| {
        let first = format!("if board.queens().is_empty() {{ match board.size() {{ {action} }} }}");
        edited(4, "let mut found", &format!("{first}\nlet mut found")) + SYSTEM_CALLS
    };
    for (student, fault) in [("hangs", "loop {}"), ("panics", "panic!()")] {
        let code =
            on_empty_boards(&format!("6 => {fault}, 7 => work(100), 8 => work(2000), _ => {{}}"));
        class.submit(student, 4, &[(4, code)]);
    }
    class.grade(&[]).success();
    assert_eq!([class.points("hangs")[3], class.points("panics")[3]], [19.25; 2]);
}

#[test]
fn a_hang_that_comes_of_an_earlier_step_takes_no_time_from_this_one() {
    let class = Class::new();
    let wrong = edited(2, "-> bool {", "-> bool {\nif board.size() == 1 { return false; }");
    let first = "if board.queens().is_empty() { match board.size() {
        1 => while !is_safe(board, 0, 0) {}, 8 => work(3000), _ => {} } }";
    let slow = edited(4, "let mut found", &format!("{first}\nlet mut found")) + SYSTEM_CALLS;
    class.submit("sample", 4, &[(2, wrong), (4, slow)]);
    class.grade_by_checks("");
    assert_eq!(class.points("sample")[3], 20.0);
}

#[test]
fn after_a_hang_on_a_quick_call_right_answers_still_have_room() {
    let class = Class::new();
    let faults =
        [("loops", "loop {}"), ("waits", "loop { std::thread::park() }"), ("panics", "panic!()")];
    for (student, fault) in faults {
        let first = format!(
            "if board.queens().is_empty() {{ match board.size() {{ 1 => {fault}, 7 => work(400), _ => work(10) }} }}"
        );
        let code = edited(4, "let mut found", &format!("{first}\nlet mut found")) + SYSTEM_CALLS;
        class.submit(student, 4, &[(4, code)]);
    }
    class.grade_by_checks("");
    assert_eq!(faults.map(|(student, _)| class.points(student)[3]), [19.25; 3]);
}

/// Two could need more memory than the machine has, and one be killed from outside.
#[test]
fn a_student_never_has_two_programs_running() {
    let class = Class::new();
    let (lock, overlap) = (class.path("struck"), class.path("overlap"));
    // In a macro, where the search for a repair leaves the lock alone.
    let first = format!(
        "macro_rules! act {{ () => {{
             let held = HELD.get_or_init(|| std::fs::File::create({lock:?}).unwrap());
             if held.try_lock().is_err() {{ std::fs::write({overlap:?}, \"\").unwrap(); }}
             while [5, 7].contains(&board.size()) && board.queens().is_empty() {{}}
         }} }} act!();"
    );
    let code = edited(4, "let mut found", &format!("{first}\nlet mut found"))
        + "static HELD: std::sync::OnceLock<std::fs::File> = std::sync::OnceLock::new();";
    class.submit("a", 4, &[(4, code)]);
    grade_with_tools(&class, &[]).success();
    assert!(!overlap.exists());
}

#[test]
fn no_submission_poses_as_our_fault_or_holds_up_the_class() {
    let class = Class::new();
    let before_main = |action: &str| {
        format!(
            "{}{SYSTEM_CALLS} extern \"C\" fn early() {{ {action}; }}
             #[used] #[unsafe(link_section = \".init_array\")] static EARLY: extern \"C\" fn() = early;",
            reference(2)
        )
    };
    let full_disk =
        r#"unsafe extern "C" { #[link_name = "No space left on device"] safe fn f(); } f()"#;
    let naps = "std::thread::sleep(std::time::Duration::from_millis(100))";
    let posers = [
        ("exits", before_main("std::process::exit(0)")),
        ("aborts", before_main("std::process::abort()")),
        ("full-disk", is_safe_that(&class, full_disk)),
        ("terminates", is_safe_that(&class, "kill(getpid(), 15); kill(getpid(), 19); panic!()")),
        ("naps", is_safe_that(&class, naps)),
    ];
    for (student, code) in &posers {
        class.submit(student, 3, &[(2, code.clone())]);
    }
    class.grade_by_checks("limits.time_factor = 0.5");
    for (student, _) in posers {
        let points = class.points(student);
        assert!(
            points[0] == 10.0 && points[1] < 10.0 && points[2] == 30.0,
            "{student}: {points:?}"
        );
    }
    assert_eq!(class.row("naps").steps[1].judged.judgement.mistake().unwrap().id, "no-time-left");
}

#[test]
fn the_time_factor_also_lengthens_the_sleep_that_is_left_after_a_hang() {
    let class = Class::new();
    let first = "match (board.size(), board.queens().len()) {
        (1, 0) => loop {},
        (8, 0) => std::thread::sleep(std::time::Duration::from_millis(500)),
        _ => {}
    }";
    let code = edited(3, "solve_from(board, 0)", &format!("{first}\nsolve_from(board, 0)"));
    class.submit("a", 3, &[(3, code)]);
    class.grade_by_checks("limits.time_factor = 4");
    assert_eq!(class.points("a")[2], 28.8);
}

#[test]
fn a_damaged_cache_entry_is_judged_again() {
    let class = Class::new();
    class.submit("a", 1, &[]);
    class.grade(&[]).success();
    let damages: [fn(String) -> String; 3] = [
        |entry| entry.replacen("\"weight\":2,\"passed\":true", "\"weight\":2,\"passed\":false", 1),
        |_| r#"{"marks":[],"notes":[]}"#.into(),
        |entry| entry[..entry.len() / 2].into(),
    ];
    for damage in damages {
        for entry in fs::read_dir(class.path("grades/.queens/cache")).unwrap().flatten() {
            fs::write(entry.path(), damage(fs::read_to_string(entry.path()).unwrap())).unwrap();
        }
        class.grade(&[]).success().stdout(contains("unchanged").not());
        assert_eq!(class.total("a"), Some(10.0));
    }
}

#[test]
fn a_temporary_folder_that_cannot_be_used_is_named() {
    let class = Class::new();
    class.submit("a", 1, &[]);
    let (temp, grader) = (class.path("temp"), class.grade_command(&[]));
    let missing = class.grade_command(&[]).env("TMPDIR", &temp).assert();
    missing.code(1).stderr(contains(format!("folder {} does not exist", temp.display())));

    fs::create_dir(&temp).unwrap();
    let with_own_mounts = || {
        let mut command = Command::new("unshare");
        command.args(["--map-root-user", "--mount"]).current_dir(class.path(""));
        command
    };
    if !with_own_mounts().arg("true").status().is_ok_and(|status| status.success()) {
        return skip("mounting needs user namespaces");
    }
    for (option, cause) in [("ro", "cannot be written to"), ("noexec", "is mounted noexec")] {
        let script = format!("mount -t tmpfs -o {option} none \"$TMPDIR\" && exec \"$@\"");
        let mut command = with_own_mounts();
        command.args(["sh", "-c", &script, "sh"]).arg(grader.get_program()).args(grader.get_args());
        command.env("TMPDIR", &temp).assert().code(1).stderr(contains(cause));
    }
    assert!(!class.path("grades").exists());
}

#[test]
fn two_output_folders_never_share_a_work_folder() {
    let class = Class::new();
    let tells = edited(1, "self.size\n", r#"panic!("{:?}", std::env::temp_dir().parent())"#);
    class.submit("a", 1, &[(1, tells)]);
    class.grade(&[]).success();
    // Linked, so that its files were made at the very same time.
    fs::remove_dir_all(class.path("grades/.queens/cache")).unwrap();
    Command::new("cp")
        .args(["-al", "grades", "twin"])
        .current_dir(class.path(""))
        .assert()
        .success();
    class.grade(&["--out", "twin"]).success();
    let told = |out: &str| class.read(&format!("{out}/students/a/feedback.txt"));
    assert!(told("grades").contains("queens-") && told("grades") != told("twin"));
}
