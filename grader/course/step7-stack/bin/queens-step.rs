// `queens-step [N]` shows your search, one move at a time.
// It is given: your code goes in exercises/step7-stack/src/lib.rs.

use std::io::{self, Write};
use std::process::ExitCode;

use step1_board::Board;
use step7_stack::{Event, Search, threatened};

const USUAL_SIZE: usize = 8;
const LARGEST_SIZE: usize = 16;
const PROMPT: &str = "Enter: one move.  s, Enter: on to the next solution.  q, Enter: quit. > ";

/// All that the visualizer knows, it learns from the events.
struct View {
    board: Board,
    stack: Vec<(usize, usize)>,
    moves: u64,
    solutions: u64,
}

impl View {
    /// Follows one event, and says what happened.
    fn follow(&mut self, event: Event) -> String {
        match event {
            Event::Place(row, col) => {
                self.board.place(row, col);
                self.stack.push((row, col));
                self.moves += 1;
                format!("Move {}: place a queen on ({row}, {col}).", self.moves)
            }
            Event::TakeBack(row, col) => {
                self.board.remove(row, col);
                self.stack.pop();
                self.moves += 1;
                format!("Move {}: take back the queen on ({row}, {col}).", self.moves)
            }
            Event::Solution => {
                self.solutions += 1;
                format!("Solution {}, at move {}!", self.solutions, self.moves)
            }
        }
    }

    /// The board, with `x` on each threatened square, and the stack below it.
    fn drawing(&self) -> String {
        let threats = threatened(&self.board);
        let mut text = String::new();
        for row in 0..self.board.size() {
            for col in 0..self.board.size() {
                text += match (self.board.has_queen(row, col), threats.contains(&(row, col))) {
                    (true, _) => " Q",
                    (false, true) => " x",
                    (false, false) => " .",
                };
            }
            text += "\n";
        }
        format!("{text}Stack: {:?}", self.stack)
    }
}

fn visualize(size: usize) -> io::Result<()> {
    let mut view = View { board: Board::new(size), stack: Vec::new(), moves: 0, solutions: 0 };
    let mut search = Search::new(&Board::new(size));
    let mut news = "Q is a queen, and x is a square under attack.".to_string();
    let (mut screen, mut lines) = (io::stdout(), io::stdin().lines());
    loop {
        write!(screen, "\n{news}\n{}\n{PROMPT}", view.drawing())?;
        screen.flush()?;
        let Some(line) = lines.next() else { return writeln!(screen) };
        let to_solution = match line?.trim().to_lowercase().as_str() {
            "" => false,
            "s" => true,
            "q" => return Ok(()),
            other => {
                news = format!("{other:?} is not a command.");
                continue;
            }
        };
        loop {
            let Some(event) = search.next() else {
                let View { moves, solutions, .. } = view;
                return writeln!(
                    screen,
                    "\nThe search is over. Moves: {moves}. Solutions: {solutions}."
                );
            };
            news = view.follow(event);
            if !to_solution || event == Event::Solution {
                break;
            }
        }
    }
}

fn main() -> ExitCode {
    let words: Vec<_> = std::env::args_os().skip(1).collect();
    let size = match words.as_slice() {
        [] => Some(USUAL_SIZE),
        [word] => word.to_string_lossy().parse().ok(),
        _ => None,
    };
    let Some(size @ 1..=LARGEST_SIZE) = size else {
        eprintln!(
            "usage: queens-step [N], where N is 1 to {LARGEST_SIZE} ({USUAL_SIZE} if left out)"
        );
        return ExitCode::FAILURE;
    };
    match visualize(size) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
