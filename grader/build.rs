//! Embeds the workspace, so that an installed grader needs no checkout.
//!
//! `exercises/` is left out on purpose: people edit it, and the stubs have a pristine copy.

use std::fmt::Write as _;
use std::path::Path;
use std::{env, fs, io};

const EMBEDDED: [&str; 9] = [
    ".cargo",
    ".gitattributes",
    ".rustfmt.toml",
    "Cargo.lock",
    "Cargo.toml",
    "LICENSE",
    "docs",
    "grader",
    "solutions",
];
const NEVER: [&str; 3] = ["target", "book", "tests/selftest"];

fn main() -> io::Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("the workspace is above");
    let mut paths = Vec::new();
    for top in EMBEDDED {
        println!("cargo::rerun-if-changed=../{top}");
        list(root, top, &mut paths)?;
    }
    paths.sort();
    let mut table = String::from("&[\n");
    for path in paths {
        let _ = writeln!(table, "({path:?}, include_bytes!({:?})),", root.join(&path));
    }
    fs::write(
        Path::new(&env::var_os("OUT_DIR").expect("cargo sets it")).join("files.rs"),
        table + "]",
    )
}

fn list(root: &Path, path: &str, paths: &mut Vec<String>) -> io::Result<()> {
    if root.join(path).is_file() {
        paths.push(path.into());
    } else if !NEVER.iter().any(|name| Path::new(path).ends_with(name)) {
        for entry in fs::read_dir(root.join(path))? {
            list(root, &format!("{path}/{}", entry?.file_name().to_string_lossy()), paths)?;
        }
    }
    Ok(())
}
