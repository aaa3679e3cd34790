//! Embeds the files that `shipped.txt` lists, so that an installed grader needs no checkout.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let root =
        Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("the workspace is above");
    println!("cargo::rerun-if-changed=shipped.txt");
    let list = fs::read_to_string("shipped.txt")?;
    let paths = list.lines().map(str::trim).filter(|it| !it.is_empty() && !it.starts_with('#'));
    let entry = |path| format!("({path:?}, include_bytes!({:?})),\n", root.join(path));
    let table = format!("&[\n{}]", paths.map(entry).collect::<String>());
    fs::write(Path::new(&env::var_os("OUT_DIR").expect("cargo sets it")).join("files.rs"), table)
}
