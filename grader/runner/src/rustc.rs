//! The one way in which rustc is called: a call for each crate, in a folder of its own.
//!
//! That folder holds the crate's sources and the libraries that it may use, and is all that a
//! sandbox lets the compiler read. It is gone before the next call begins.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{fs, io};

use crate::budget::Budget;
use crate::context::{BuildContext, CompilerFailure, bare_command, confirm};
use crate::crash::Crash;
use crate::diagnostic::Diagnostic;
use crate::files::{Files, write_files};
use crate::package::{Library, Package};
use crate::program::Program;
use crate::rlib_cache::CachedRlib;
use crate::toolchain::{LINKS_DYNAMICALLY, Toolchain};

/// What cargo's `dev` profile means, less the parts that change no verdict.
const FLAGS: [&str; 10] = [
    "--edition=2024",
    "--error-format=json",
    // An indented error then fits 80 columns, so that no line of code wraps away from its carets.
    "--diagnostic-width=74",
    "--check-cfg=cfg(docsrs,test)",
    "--check-cfg=cfg(feature,values())",
    "-Cdebug-assertions=on",
    "-Coverflow-checks=on",
    "-Cembed-bitcode=no",
    "-Ccodegen-units=1",
    "-Ldependency=.",
];
/// The warnings that say nothing of what code does.
const STYLE_LINTS: [&str; 4] =
    ["-Anonstandard_style", "-Aunused_imports", "-Aunused_parens", "-Aunused_mut"];
const PROBE: [(&str, &str); 9] = [
    ("lib.rs", include_str!("../probe/lib.rs")),
    ("channel.rs", include_str!("../probe/channel.rs")),
    ("clock.rs", include_str!("../probe/clock.rs")),
    ("original.rs", include_str!("../probe/original.rs")),
    ("prints.rs", include_str!("../probe/prints.rs")),
    ("processes.rs", include_str!("../probe/processes.rs")),
    ("protocol.rs", include_str!("../probe/protocol.rs")),
    ("threads.rs", include_str!("../probe/threads.rs")),
    ("variant.rs", include_str!("../probe/variant.rs")),
];

/// What was built, or the errors in the code.
type Built<T> = io::Result<Result<T, Vec<Diagnostic>>>;

pub struct Rustc {
    pub context: BuildContext,
    pub toolchain: Toolchain,
    /// Locked while it is built, so that other threads wait for it and do not build it too.
    probe: Mutex<Option<Arc<Library>>>,
}

impl Rustc {
    pub fn new(context: BuildContext, toolchain: Toolchain) -> Rustc {
        Rustc { context, toolchain, probe: Mutex::default() }
    }

    pub fn library(&self, package: Package, uses: &[&Library], budget: &Budget) -> Built<Library> {
        confirm(|| self.compile(package, uses, budget), points_nowhere, || self.prove())
    }

    /// The same, kept in the context's folder for as long as nothing that went into it changes.
    pub fn cached_library(
        &self,
        package: Package,
        uses: &[&Library],
        budget: &Budget,
    ) -> Built<Library> {
        self.cached(package, uses, || self.library(package, uses, budget))
    }

    /// The warnings on a package that compiles. They are kept from a build, which they would slow.
    pub fn warnings(
        &self,
        package: Package,
        uses: &[&Library],
        budget: &Budget,
    ) -> io::Result<Vec<Diagnostic>> {
        self.lint(self.toolchain.rustc(), package, uses, budget)
    }

    /// Clippy's own warnings, which are none where it is not installed.
    pub fn clippy(
        &self,
        package: Package,
        uses: &[&Library],
        budget: &Budget,
    ) -> io::Result<Vec<Diagnostic>> {
        let Some(clippy) = self.toolchain.clippy() else { return Ok(Vec::new()) };
        let mut warnings = self.lint(&clippy, package, uses, budget)?;
        warnings.retain(|warning| {
            warning.code.as_ref().is_some_and(|code| code.starts_with("clippy::"))
        });
        Ok(warnings)
    }

    fn lint(
        &self,
        compiler: &Path,
        package: Package,
        uses: &[&Library],
        budget: &Budget,
    ) -> io::Result<Vec<Diagnostic>> {
        let scratch = self.context.scratch()?;
        let mut command = library_command(compiler, package, scratch.path())?;
        command.args(["--emit=metadata", "--cap-lints=warn"]).args(STYLE_LINTS);
        let said = self.call(command, scratch.path(), uses, false, budget)?.unwrap_or_default();
        let mut warnings = Diagnostic::of_level("warning", &said, scratch.path());
        warnings.retain(|warning| warning.location.is_some());
        Ok(warnings)
    }

    /// Builds a program from `files`, whose `main.rs` may use the libraries and `queens_probe`.
    pub fn program(
        &self,
        files: &Files,
        uses: &[&Library],
        traces_panics: bool,
        budget: &Budget,
    ) -> Built<Program> {
        let link = || self.link(files, None, uses, traces_panics, budget);
        confirm(link, points_nowhere, || self.prove())
    }

    /// The same, from a package that has a `main.rs`.
    pub fn binary(&self, package: Package, uses: &[&Library], budget: &Budget) -> Built<Program> {
        let link = || self.link(package.sources, Some(package), uses, false, budget);
        confirm(link, points_nowhere, || self.prove())
    }

    /// Fails unless a program of our own builds and runs.
    pub(crate) fn prove(&self) -> io::Result<()> {
        self.context.prove_room()?;
        let budget = Budget::new(self.context.limits);
        let main =
            Files::from([("main.rs".into(), "fn main() { queens_probe::serve(&[]) }".into())]);
        let program = self.link(&main, None, &[], false, &budget)?.map_err(broken_toolchain)?;
        match program.run("", Duration::from_secs(5), 1000, &budget)? {
            (Crash::Exited(0), _) => Ok(()),
            (_, printed) => Err(io::Error::other(format!(
                "a program that rustc built does not run on this machine: {}",
                printed.head().trim()
            ))),
        }
    }

    fn cached(
        &self,
        package: Package,
        uses: &[&Library],
        compile: impl FnOnce() -> Built<Library>,
    ) -> Built<Library> {
        let Package { name, is_optimized, has_line_tables, .. } = package;
        let name = format!("{name}-{}{}", u8::from(is_optimized), u8::from(has_line_tables));
        let inputs = (self.toolchain.identity(), FLAGS, package, uses);
        let cached = CachedRlib::new(&self.context.folder, &name, inputs);
        if let Some(rlib) = cached.load() {
            return Ok(Ok(package.library(rlib)));
        }
        let compiled = compile()?;
        // A cache that cannot be written costs only time.
        let _ = compiled.as_ref().map(|library| cached.store(&library.rlib));
        Ok(compiled)
    }

    fn compile(&self, package: Package, uses: &[&Library], budget: &Budget) -> Built<Library> {
        let scratch = self.context.scratch()?;
        let folder = scratch.path();
        let mut command = library_command(self.toolchain.rustc(), package, folder)?;
        command.args(["-Awarnings", "--emit=link=out.rlib,dep-info=out.d"]);
        command.args(package.is_optimized.then_some("-Copt-level=3"));
        if let Err(errors) = self.call(command, folder, uses, package.has_line_tables, budget)? {
            return Ok(Err(errors));
        }
        if let Some(path) = first_read_outside(folder)? {
            let error = format!("error: couldn't read `{path}`: it is outside the workspace");
            return Ok(Err(vec![Diagnostic::plain(&error)]));
        }
        Ok(Ok(package.library(fs::read(folder.join("out.rlib"))?)))
    }

    fn link(
        &self,
        files: &Files,
        package: Option<Package>,
        uses: &[&Library],
        traces_panics: bool,
        budget: &Budget,
    ) -> Built<Program> {
        let mut program = Program::new(&self.context)?;
        program.traces_panics = traces_panics;
        program.shared_libraries =
            LINKS_DYNAMICALLY.then(|| self.toolchain.library_folder().into());
        write_files(program.folder(), files)?;
        // It keeps the user's variables, which the linker may need. Only `files` could see them,
        // and a sandbox takes them away.
        let mut command = Command::new(self.toolchain.rustc());
        command.envs(package.iter().flat_map(|it| it.cargo_variables(program.folder())));
        command.args(["--cap-lints=allow", "main.rs", "-o"]).arg(program.path());
        command
            .args(LINKS_DYNAMICALLY.then_some("-Cprefer-dynamic"))
            .args(&self.toolchain.link_flags);
        let probe = self.probe()?;
        let uses = [uses, &[&probe]].concat();
        Ok(self.call(command, program.folder(), &uses, traces_panics, budget)?.map(|_| program))
    }

    fn call(
        &self,
        mut command: Command,
        folder: &Path,
        uses: &[&Library],
        has_line_tables: bool,
        budget: &Budget,
    ) -> Built<String> {
        command.args(FLAGS).args(has_line_tables.then_some("-Cdebuginfo=line-tables-only"));
        // So that one crate's files have the same names in the folder of the next.
        let mut remap = OsString::from("--remap-path-prefix=");
        remap.extend([folder.as_os_str(), "=".as_ref()]);
        command.arg(remap);
        for Library { crate_name, rlib, sources } in uses {
            write_files(folder, sources)?;
            fs::write(folder.join(format!("lib{crate_name}.rlib")), rlib)?;
            command.arg(format!("--extern={crate_name}=lib{crate_name}.rlib"));
        }
        let compiled =
            self.context.compile(command, &self.toolchain.own_files(), folder, budget)?;
        Ok(compiled.map_err(|failure| match failure {
            CompilerFailure::Refused(output) => Diagnostic::errors_in(&output, folder),
            CompilerFailure::OverLimit(error) => vec![Diagnostic::over_limit(error)],
        }))
    }

    fn probe(&self) -> io::Result<Arc<Library>> {
        let mut built = self.probe.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(probe) = &*built {
            return Ok(Arc::clone(probe));
        }
        let package = Package {
            name: "queens-probe",
            folder: "probe",
            sources: &PROBE.map(|(path, text)| (path.into(), text.into())).into(),
            is_optimized: true,
            has_line_tables: false,
            is_secret: true,
        };
        let budget = Budget::new(self.context.limits);
        let probe = self.cached(package, &[], || self.compile(package, &[], &budget))?;
        let probe = probe.map_err(broken_toolchain)?;
        Ok(Arc::clone(built.insert(Arc::new(probe))))
    }
}

fn library_command(compiler: &Path, package: Package, folder: &Path) -> io::Result<Command> {
    write_files(folder, &package.files())?;
    let mut command = bare_command(compiler, folder);
    command.envs(package.cargo_variables(folder));
    command.arg(format!("{}/src/lib.rs", package.folder));
    command.arg(format!("--crate-name={}", package.crate_name()));
    command.arg("--crate-type=rlib");
    Ok(command)
}

/// Whether a build failed in a way that a full disk or a killed linker could also explain.
fn points_nowhere<T>(built: &Result<T, Vec<Diagnostic>>) -> bool {
    built.as_ref().is_err_and(|errors| !errors.iter().any(Diagnostic::is_the_codes_own))
}

/// A sandbox keeps a compiler to its folder. This finds what one without a sandbox read elsewhere,
/// so that the same code is refused in both.
fn first_read_outside(folder: &Path) -> io::Result<Option<String>> {
    let (dep_info, inside) = (fs::read(folder.join("out.d"))?, folder.canonicalize()?);
    let dep_info = String::from_utf8_lossy(&dep_info);
    let rules = dep_info.lines().filter(|line| !line.starts_with('#'));
    let mut paths = rules.filter_map(|line| Some(line.strip_suffix(':')?.replace("\\ ", " ")));
    Ok(paths.find(|path| !folder.join(path).canonicalize().is_ok_and(|it| it.starts_with(&inside))))
}

fn broken_toolchain(errors: Vec<Diagnostic>) -> io::Error {
    let said = &errors[0].rendered;
    io::Error::other(format!("rustc cannot build a program on this machine:\n{said}"))
}
