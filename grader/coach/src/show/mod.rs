//! `queens show`: a search, move by move, in the terminal or as a web page.

mod account;
mod classic;
mod page;
mod plain;
mod player;
mod predict;
mod replay;
mod scene;
mod timeline;
mod view;

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use queens_checks::board::{Position, Square};

use crate::count::parse_size;
use crate::terminal::{self, Screen};

/// The largest board that is shown.
const MAX_SIZE: usize = 64;

/// The size that Enter alone chooses.
const USUAL_SIZE: usize = 8;

#[derive(clap::Args)]
pub struct Args {
    /// The board's size; you are asked if you leave it out
    #[arg(value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| parse_size(text, MAX_SIZE))]
    size: Option<usize>,
    /// Start with a queen on this square; repeat it for more
    #[arg(long = "queen", value_name = "ROW,COL", value_parser = parse_square)]
    queens: Vec<Square>,
    /// Write the replay as a web page instead of playing it
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    let size = args.size.map_or_else(ask_size, Ok)?;
    let given = given_position(size, args.queens)?;
    let replay = classic::replay(&given);
    if let Some(path) = args.html {
        page::write(&path, replay)
    } else if terminal::is_interactive() {
        player::play(&mut Screen::open()?, replay)?;
        Ok(())
    } else {
        // A script that supplied the size may go on to answer 1 or 0 at each solution.
        let scripted = args.size.is_none() && !io::stdin().is_terminal();
        let answers = scripted.then(|| io::stdin().lines().map_while(Result::ok));
        Ok(plain::print(replay, answers.into_iter().flatten())?)
    }
}

fn ask_size() -> Result<usize> {
    loop {
        eprint!("Board size (Enter for {USUAL_SIZE}): ");
        let mut answer = String::new();
        io::stdin().read_line(&mut answer)?;
        let typed = io::stdin().is_terminal() && !answer.is_empty();
        if !typed {
            eprintln!();
        }
        match parse_size(&answer, MAX_SIZE) {
            Ok(size) => return Ok(size),
            Err(_) if answer.trim().is_empty() => return Ok(USUAL_SIZE),
            Err(problem) if typed => eprintln!("Sorry, {problem}."),
            Err(problem) => bail!(problem),
        }
    }
}

/// Reads `2,3`, or `(2, 3)` as the checks print it.
fn parse_square(text: &str) -> Result<Square, &'static str> {
    let number = |part: &str| part.trim_matches([' ', '(', ')']).parse().ok();
    let square =
        text.split_once(',').and_then(|(row, col)| Some(Square::new(number(row)?, number(col)?)));
    square.ok_or("write a row and a column, counted from 0, like 2,3")
}

fn given_position(size: usize, queens: Vec<Square>) -> Result<Position> {
    for queen in &queens {
        ensure!(
            queen.row < size && queen.col < size,
            "{queen} is not on a board of size {size}: rows and columns go from 0 to {}",
            size - 1
        );
    }
    let given = Position::new(size, queens);
    if let Some((one, other)) = given.clash() {
        bail!("the given queens on {one} and {other} attack each other: leave one out");
    }
    Ok(given)
}
