//! Notes how cargo links here, which only a build script is told.

use std::env;

fn main() {
    let flags = env::var("CARGO_ENCODED_RUSTFLAGS").unwrap_or_default();
    let flags =
        flags.replace("--codegen=", "-C").replace("--codegen\x1f", "-C").replace("-C\x1f", "-C");
    let linker = env::var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}"));
    let linking = flags.split('\x1f').filter(|flag| flag.starts_with("-Clink"));
    let all = Vec::from_iter(linker.as_deref().into_iter().chain(linking));
    println!("cargo::rustc-env=QUEENS_LINK_FLAGS={}", all.join("\x1f"));
    println!("cargo::rerun-if-changed=build.rs");
}
