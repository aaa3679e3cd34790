//! Building a C program as leniently as its author's own compiler may have.

use std::env::consts::EXE_SUFFIX;
use std::env::{self};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use queens_checks::verdict::CompileError;
use queens_runner::{Budget, BuildContext, CompilerFailure, Files, INPUT_FILE, Program, confirm};

use super::{files, running};
use crate::intake::c_file_name;

const MOST_MESSAGE_LINES: usize = 20;
/// No optimization: what a program leaves undefined then goes as it did for its author.
const FLAGS: [&str; 13] = [
    "-w",
    "-fcommon",
    "-fgnu89-inline",
    "-pthread",
    "-I.",
    "-Igrader",
    // What gcc 14 and clang 16 turned from warnings into errors.
    "-fpermissive",
    "-Wno-implicit-function-declaration",
    "-Wno-implicit-int",
    "-Wno-int-conversion",
    "-Wno-incompatible-pointer-types",
    "-Wno-return-type",
    "-Wno-return-mismatch",
];
/// Tried in turn. The second frees names such as `y1` and `getline`, and the third has `bool`.
const DIALECTS: [&[&str]; 3] =
    [&["-std=gnu17"], &["-std=c99"], &["-std=gnu2x", "-include", "stdbool.h"]];

/// The C compiler.
pub struct Cc {
    path: PathBuf,
    /// The first line of `cc --version`.
    pub version: String,
}

impl Cc {
    /// The `cc` on the PATH.
    pub fn find() -> io::Result<Cc> {
        let folders = env::var_os("PATH").unwrap_or_default();
        let mut paths = env::split_paths(&folders).map(|at| at.join(format!("cc{EXE_SUFFIX}")));
        let path =
            paths.find(|path| path.is_file()).ok_or_else(|| broken("it is not on the PATH"))?;
        let output = Command::new(&path).arg("--version").output();
        let output = output.map_err(|error| broken(&error.to_string()))?;
        let version = String::from_utf8_lossy(&output.stdout).lines().take(1).collect();
        Ok(Cc { path: std::path::absolute(path)?, version })
    }

    /// What the compiler has to read, wherever it is installed.
    fn own_files(&self) -> io::Result<Vec<PathBuf>> {
        let program = self.path.canonicalize()?;
        let prefix = program.ancestors().nth(2).unwrap_or(&program);
        let parts = ["lib/gcc", "libexec/gcc", "lib/clang"].map(|part| prefix.join(part));
        Ok(parts.into_iter().filter(|part| part.is_dir()).chain([program.clone()]).collect())
    }
}

/// Builds the program whose `main` is in the file `main`. The inner error is the student's.
pub(super) fn build(
    cc: &Cc,
    context: &BuildContext,
    files: &Files,
    main: &str,
) -> io::Result<Result<Program, CompileError>> {
    confirm(|| try_dialects(cc, context, files, main), Result::is_err, || prove(cc, context))
}

fn try_dialects(
    cc: &Cc,
    context: &BuildContext,
    files: &Files,
    main: &str,
) -> io::Result<Result<Program, CompileError>> {
    let program = Program::new(context)?;
    let (folder, budget) = (program.folder(), Budget::new(context.limits));
    lay_out(folder, files)?;
    let compile = |dialect: &[&str], helpers: &[&str]| {
        let mut command = Command::new(&cc.path);
        command.env("LC_ALL", "C").args(FLAGS).args(dialect);
        command.arg(format!("-DINPUT_FILE={INPUT_FILE:?}"));
        // With a folder before it, no name is taken for an option.
        command.args([main].iter().chain(helpers).map(|name| format!("./{name}")));
        command.args(["grader/prelude.c", "-lm", "-o"]).arg(program.path());
        context.compile(command, &cc.own_files()?, folder, &budget)
    };
    let helpers = helpers(files, main);
    let mut first_refusal = None;
    for dialect in DIALECTS {
        let mut result = compile(dialect, &[])?;
        let lacks_a_function = |failure: &_| matches!(failure, CompilerFailure::Refused(said) if said.to_lowercase().contains("undefined"));
        if !helpers.is_empty() && result.as_ref().is_err_and(lacks_a_function) {
            result = compile(dialect, &helpers)?;
        }
        match result {
            Ok(_) => return Ok(Ok(program)),
            Err(CompilerFailure::Refused(said)) => _ = first_refusal.get_or_insert(said),
            Err(CompilerFailure::OverLimit(error)) => {
                first_refusal.get_or_insert(error.into());
                break;
            }
        }
    }
    let said = first_refusal.unwrap_or_default().replace(&*folder.to_string_lossy(), ".");
    let lines = said.lines().filter(|line| !line.contains("unrecognized command-line option"));
    let message = lines.take(MOST_MESSAGE_LINES).collect::<Vec<_>>().join("\n");
    // All that is left of gcc's note on the options that it lacks.
    let message = message.trim_end_matches("\nAt top level:").into();
    Ok(Err(CompileError { message, others: 0, trap: None, location: None }))
}

/// Fails unless a program of our own builds and runs. It tells a broken machine from broken code.
pub(super) fn prove(cc: &Cc, context: &BuildContext) -> io::Result<()> {
    context.prove_room()?;
    let files = Files::from([("trial.c".into(), include_str!("trial.c").into())]);
    let built =
        try_dialects(cc, context, &files, "trial.c").map_err(|error| broken(&error.to_string()))?;
    let program = built.map_err(|error| broken(&format!("it refused ours:\n{}", error.message)))?;
    match running::run(&program, context.limits) {
        Ok(outcome) if outcome.text == "64" => Ok(()),
        _ => Err(broken("what it built does not run")),
    }
}

fn broken(cause: &str) -> io::Error {
    io::Error::other(format!(
        "the C compiler, cc, cannot build programs here. Install gcc or clang as /usr/bin/cc, with the C \
         library's headers (on Debian or Ubuntu: apt install build-essential). The cause: {cause}"
    ))
}

fn lay_out(folder: &Path, files: &Files) -> io::Result<()> {
    let ours = [
        ("prelude.c", include_str!("prelude.c")),
        ("conio.h", include_str!("conio.h")),
        ("windows.h", include_str!("windows.h")),
        ("Windows.h", include_str!("windows.h")),
    ];
    queens_runner::write_files(&folder.join("grader"), ours)?;
    for (name, text) in files {
        let respelt = |line: &str| match included(line, files) {
            Some(file) => format!("#include \"{file}\"\n"),
            None => format!("{line}\n"),
        };
        fs::write(folder.join(name), text.lines().map(respelt).collect::<String>())?;
    }
    Ok(())
}

/// The submission's own file that the line includes, in whatever folder and letter case.
fn included<'a>(line: &str, files: &'a Files) -> Option<&'a str> {
    let rest = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?;
    let (path, after) = rest.trim_start().strip_prefix('"')?.split_once('"')?;
    let name = c_file_name(path.rsplit(['/', '\\']).next()?);
    // Respelling the line would lose the start of a longer comment.
    let opens_a_comment = after.contains("/*") && !after.contains("*/");
    files.get_key_value(&name).filter(|_| !opens_a_comment).map(|(name, _)| name.as_str())
}

/// The `.c` files that are no programs themselves, and that `main` does not include.
fn helpers<'a>(files: &'a Files, main: &str) -> Vec<&'a str> {
    let inside: Vec<&str> = files[main].lines().filter_map(|line| included(line, files)).collect();
    let libraries = files.iter().filter(|(_, text)| !files::has_main(text));
    let names = libraries.map(|(name, _)| name.as_str());
    names.filter(|name| name.ends_with(".c") && *name != main && !inside.contains(name)).collect()
}
