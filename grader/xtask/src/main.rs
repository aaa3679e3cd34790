//! `cargo xtask book` writes the generated parts of the book afresh.

use std::process::ExitCode;
use std::{env, fs};

use queens_runner::write_files;
use queens_xtask::book;

fn main() -> ExitCode {
    if !env::args().skip(1).eq(["book"]) {
        eprintln!("usage: cargo xtask book");
        return ExitCode::FAILURE;
    }
    for (path, text) in book::out_of_date() {
        println!("{}", path.display());
        let done = match text {
            Some(text) => write_files(&path.with_file_name(""), [(&path, text)]),
            None => fs::remove_file(path),
        };
        done.expect("the book can be written");
    }
    ExitCode::SUCCESS
}
