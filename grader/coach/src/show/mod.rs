//! `queens show`: a search, move by move, in the terminal or as a web page.

mod built_in;
mod mine;
mod narration;
mod page;
mod plain;
mod player;
mod predict;
mod timeline;
mod view;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use queens_checks::board::{Position, Square};
use queens_checks::step::Step;
use queens_repair::replay::moves::Replay;

pub use self::player::Exit;
use self::player::Player;
use crate::console;
use crate::count::parse_size;
use crate::terminal::{self, Input, Line, Screen, style};
use crate::workspace::Workspace;

/// The largest board that is shown.
pub const MAX_SIZE: usize = 64;

/// The size that Enter alone chooses.
const USUAL_SIZE: usize = 8;

pub struct Args {
    pub size: Option<usize>,
    pub mine: bool,
    pub step: Option<&'static Step>,
    pub queens: Vec<Square>,
    pub html: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    let size = args.size.map_or_else(ask_size, Ok)?;
    let given = given_position(size, args.queens)?;
    let is_live = args.html.is_none() && terminal::is_interactive();
    let replay = if args.mine {
        let workspace = Workspace::find()?;
        let step = args.step.map_or_else(|| mine::current_step(&workspace.course), Ok)?;
        if is_live {
            return play_mine(&mut Screen::open()?, &workspace, step, &given).map(drop);
        }
        mine::replay(&workspace, step, &given, &Arc::default())?
    } else {
        built_in::replay(&given)
    };
    if let Some(path) = args.html {
        page::write(&path, replay)
    } else if is_live {
        Ok(play(&mut Screen::open()?, replay).map(drop)?)
    } else {
        // A script that supplied the size may go on to answer 1 or 0 at each solution.
        let scripted = args.size.is_none() && !io::stdin().is_terminal();
        let answers = scripted.then(|| io::stdin().lines().map_while(Result::ok));
        Ok(plain::print(replay, answers.into_iter().flatten())?)
    }
}

/// Plays the student's solver on a screen that is already open, until they leave. An error,
/// such as a step that does not compile, is worded for the student.
pub fn play_mine(
    screen: &mut Screen,
    workspace: &Workspace,
    step: &'static Step,
    given: &Position,
) -> Result<Exit> {
    let cancel = Arc::new(AtomicBool::new(false));
    let waiting = [Line::new(format!("Recording your step {}...", step.number), style::DIM)];
    let (exit, replay) = thread::scope(|scope| {
        let recording = scope.spawn(|| mine::replay(workspace, step, given, &cancel));
        let mut wait = || -> io::Result<Option<Exit>> {
            while !recording.is_finished() {
                screen.draw(&waiting)?;
                if let Some(exit) =
                    screen.input(Duration::from_millis(20))?.and_then(Exit::asked_by)
                {
                    return Ok(Some(exit));
                }
            }
            Ok(None)
        };
        let exit = wait();
        cancel.store(true, Ordering::Relaxed);
        (exit, recording.join().expect("a panic in another thread ends the program"))
    });
    match exit? {
        Some(exit) => Ok(exit),
        None => Ok(play(screen, replay?)?),
    }
}

/// Plays a replay until the user leaves it.
fn play(screen: &mut Screen, replay: Replay) -> io::Result<Exit> {
    let mut player = Player::new(replay);
    loop {
        screen.draw(&view::screen(&player, screen.size(), screen.abilities()))?;
        let input = screen.input(player.patience())?;
        if let Some(exit) = input.and_then(Exit::asked_by) {
            return Ok(exit);
        } else if let Some(Input::Key(key)) = input {
            player.press(key);
        }
        player.advance();
    }
}

pub fn parse_solver(text: &str) -> Result<&'static Step, String> {
    let [one, all] = mine::solvers();
    let found = crate::workspace::parse_step(text).ok().filter(|step| [one, all].contains(step));
    found.ok_or(format!("only steps {} and {} have a search to show", one.number, all.number))
}

fn ask_size() -> Result<usize> {
    loop {
        let answer =
            console::ask(&format!("Board size (Enter for {USUAL_SIZE}):"))?.unwrap_or_default();
        match parse_size(&answer, MAX_SIZE) {
            Ok(size) => return Ok(size),
            Err(_) if answer.is_empty() => return Ok(USUAL_SIZE),
            Err(problem) if io::stdin().is_terminal() => eprintln!("Sorry, {problem}."),
            Err(problem) => bail!(problem),
        }
    }
}

/// Reads `2,3`, or `(2, 3)` as the checks print it.
pub fn parse_square(text: &str) -> Result<Square, &'static str> {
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
