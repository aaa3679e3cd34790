//! What honest code and its compilers need still works.

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use pretty_assertions::assert_eq;
use queens_runner::{Grant, Launcher, Role};

use super::bench::{Bench, EVERY_MODE, Mode, in_modes};

fn output(bench: &Bench, command: &mut Command, grant: Grant<'_>) -> Output {
    command.current_dir(grant.scratch).stdout(Stdio::piped()).stderr(Stdio::piped());
    bench.sandbox.spawn(command, grant).unwrap().wait_with_output().unwrap()
}

/// Compiles in one scratch folder, and runs the result in another.
fn build_and_run(bench: &Bench, compiler: &mut Command, toolchain: &[PathBuf]) -> Output {
    let build = bench.scratch();
    let read = &[toolchain, &[bench.work.join("granted")]].concat();
    let grant = Grant { role: Role::Compile, read, scratch: &build };
    let compiled = output(bench, compiler.args(["-o", "program"]), grant);
    assert!(compiled.status.success(), "{}", String::from_utf8_lossy(&compiled.stderr));
    let mut program = Command::new(build.join("program"));
    output(
        bench,
        &mut program,
        Grant { role: Role::Run, read: &[build], scratch: &bench.scratch() },
    )
}

#[test]
fn rust_code_compiles_and_uses_the_standard_library() {
    let printed = Command::new("rustc").args(["--print", "sysroot"]).output().unwrap().stdout;
    let sysroot = Path::new(str::from_utf8(&printed).unwrap().trim_end());
    let toolchain = ["bin/rustc", "lib"].map(|part| sysroot.join(part));
    // Outside a jail, another user may have no way to the toolchain.
    in_modes(&[Mode::Landlock, Mode::JailWithoutMeter], |bench| {
        let source = bench.file("granted/main.rs");
        fs::write(&source, include_str!("ordinary.rs")).unwrap();
        let mut rustc = Command::new(sysroot.join("bin/rustc"));
        let ran = build_and_run(bench, rustc.args(["--edition=2024", &source]), &toolchain);
        assert_eq!(String::from_utf8_lossy(&ran.stderr), "");
        assert_eq!(String::from_utf8_lossy(&ran.stdout), "40 results\n");
        assert_eq!(ran.status.signal(), Some(libc::SIGABRT));
    });
}

#[test]
fn c_code_compiles_and_runs() {
    in_modes(EVERY_MODE, |bench| {
        let source = bench.file("granted/main.c");
        fs::write(&source, "#include <stdio.h>\nint main() { puts(\"92\"); }").unwrap();
        let ran = build_and_run(bench, Command::new("cc").args([&source, "-lm"]), &[]);
        assert_eq!(String::from_utf8_lossy(&ran.stdout), "92\n");
    });
}

#[test]
fn a_command_can_be_started_again() {
    in_modes(EVERY_MODE, |bench| {
        let mut command = bench.probe("write", "notes");
        assert!(bench.succeeds(&bench.sandbox, Role::Run, &mut command));
        assert!(bench.succeeds(&bench.sandbox, Role::Run, &mut command));
    });
}
