//! What the two programs share: read a size from the command line, then print a text.

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

const USUAL_SIZE: usize = 8;

/// Prints `text_for(size)`, or says what is wrong with the command line.
pub fn run(name: &str, largest: usize, text_for: fn(usize) -> String) -> ExitCode {
    let usage = format!("usage: {name} [N], where N is 1 to {largest} ({USUAL_SIZE} if left out)");
    let words: Vec<String> =
        std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();

    let text = match words.as_slice() {
        [] => Ok(text_for(USUAL_SIZE)),
        [word] if word == "--help" || word == "-h" => Ok(format!("{usage}\n")),
        [word] => parse_size(word, largest).map(text_for),
        _ => Err("give one size only".to_string()),
    };
    match text.and_then(|text| print(&text)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(problem) => {
            eprintln!("error: {problem}\n{usage}");
            ExitCode::FAILURE
        }
    }
}

fn parse_size(word: &str, largest: usize) -> Result<usize, String> {
    if word.is_empty() || !word.chars().all(|c| c.is_ascii_digit()) {
        return Err(format!("{word:?} is not a size: give a whole number, such as {USUAL_SIZE}"));
    }
    match word.parse() {
        Ok(0) => Err("a board needs at least one square, so the size cannot be 0".to_string()),
        Ok(size) if size <= largest => Ok(size),
        _ => Err(format!("size {word} would take too long: the largest is {largest}")),
    }
}

fn print(text: &str) -> Result<(), String> {
    match io::stdout().write_all(text.as_bytes()) {
        // A reader that has seen enough, as in `queens-all | head`, is no error.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(format!("could not print: {error}"))
        }
        _ => Ok(()),
    }
}
