//! The reader gives back the boards that were printed, whatever they look like, and no others.

use fastrand::Rng;
use pretty_assertions::assert_eq;
use queens_checks::board::{Position, Square};
use queens_checks::search;
use queens_grader::c_assignment::reader::read;

use crate::property::fuzz_rounds;

/// A row's start, a queen, an empty square, and the row's end. `#` stands for the row's number.
const ROWS: [[&str; 4]; 21] = [
    ["", "1 ", "0 ", "\0"],
    ["", "Queen ", "- ", ""],
    ["", "1 ", "0 ", ""],
    ["", "\t1", "\t0", ""],
    ["", "   1", "   0", "\r"],
    ["", "1", "0", ""],
    ["", "01 ", "00 ", ""],
    ["[", "1, ", "0, ", "]"],
    ["", "Q ", ". ", ""],
    ["", "Q", "-", ""],
    ["", "Q", "x", ""],
    ["", "X ", "O ", ""],
    ["", "♛ ", "· ", ""],
    ["", "\x1b[31mQ\x1b[0m ", "_ ", ""],
    ["", "\u{fffd} ", ". ", ""],
    ["|", " Q |", "   |", ""],
    ["", "[Q]", "[ ]", ""],
    ["#", "\t1", "\t0", ""],
    ["# |", " Q", " .", " | #"],
    ["* ", "1 ", "0 ", "*"],
    ["Row #: ", "1 ", "0 ", ""],
];
const PROMPTS: [&str; 7] = [
    "",
    "Give the size.",
    "Enter N",
    "Enter N: ",
    "How many queens?",
    "N = ",
    "Size of the board\n",
];
/// `#` stands for the board's number.
const HEADINGS: [&str; 8] = [
    "",
    "\n",
    "#solution\n",
    "#\n",
    "\n\nSolution #:\n\n",
    "\t1\t2\t3\t4\t5\t6\t7\t8\n",
    "  a b c d e f g h\n",
    "===== Board # =====\n",
];
const BETWEEN_ROWS: [&str; 3] = ["\n", "\n\n", "\n+---+---+---+---+---+---+---+---+\n"];

fn print(
    boards: &[Position],
    [start, queen, empty, end]: [&str; 4],
    heading: &str,
    gap: &str,
) -> String {
    let mut text = String::new();
    for (index, board) in boards.iter().enumerate() {
        text += &heading.replace('#', &(index + 1).to_string());
        for row in 0..board.size() {
            let cell = |col| if board.has_queen(Square { row, col }) { queen } else { empty };
            let cells: String = (0..board.size()).map(cell).collect();
            text += &format!("{start}{cells}{end}{gap}").replace('#', &row.to_string());
        }
    }
    text
}

fn in_any_style(rng: &mut Rng, boards: &[Position]) -> String {
    let (row, heading) = (rng.choice(ROWS).unwrap(), rng.choice(HEADINGS).unwrap());
    let text = print(boards, row, heading, rng.choice(BETWEEN_ROWS).unwrap());
    format!("{}{text}{}", rng.choice(PROMPTS).unwrap(), rng.choice(["", "Total: 92\n"]).unwrap())
}

fn solutions(size: usize) -> Vec<Position> {
    search::solutions(&Position::empty(size))
}

#[test]
fn right_and_wrong_boards_are_read_back_in_any_style() {
    let solutions = solutions(8);
    for seed in 0..fuzz_rounds(600) as u64 {
        let rng = &mut Rng::with_seed(seed);
        let spoils = rng.bool();
        let mut board = |_| {
            let board = rng.choice(&solutions).unwrap();
            let square = Square::new(rng.usize(..8), rng.usize(..8));
            match rng.u8(..4) {
                0 if spoils => board.with(square),
                1 if spoils => board.without(board.queens()[square.row]),
                _ => board.clone(),
            }
        };
        let boards: Vec<Position> = (0..1 + seed % 4).map(&mut board).collect();
        let text = in_any_style(rng, &boards);
        let reading = read(&text);
        assert_eq!((reading.boards, reading.ragged), (boards, None), "seed {seed}:\n{text}");
    }
}

#[test]
fn boards_of_other_sizes_are_never_right() {
    // With a queen in the corner, the rest of a solution for size 9 is one for size 8.
    let others = [solutions(7), solutions(9)].concat();
    for seed in 0..fuzz_rounds(600) as u64 {
        let rng = &mut Rng::with_seed(seed);
        let board = others[seed as usize % others.len()].clone();
        let text = in_any_style(rng, &[board]);
        let reading = read(&text);
        let is_right = reading.ragged.is_none()
            && reading.boards.iter().any(|it| it.size() == 8 && it.is_solution());
        assert!(!is_right, "seed {seed}:\n{text}");
    }
}

#[test]
fn lines_that_only_look_like_rows_are_passed_over() {
    let boards = &solutions(8)[..3];
    for (row, heading) in [
        (["", "Q ", "- ", ""], "- - - - - - - -\n"),
        (["", "*", ".", ""], "********\n"),
        (["", "1 ", "0 ", ""], "used: 1 1 1 1 1 1 1 1\n"),
        (["", "1 ", "0 ", ""], "0 4 7 5 2 6 1 3\n"),
    ] {
        assert_eq!(read(&print(boards, row, heading, "\n")).boards, boards, "{heading}");
    }
}

#[test]
fn numbered_queens_and_chequers_are_read() {
    let board = &solutions(8)[0];
    let drawn = |cell: &dyn Fn(Square, bool) -> String| -> String {
        let end = |square: Square| if square.col == 7 { "\n" } else { " " };
        Square::all(8).map(|square| cell(square, board.has_queen(square)) + end(square)).collect()
    };
    let numbered = drawn(&|square, queen| (usize::from(queen) * (square.row + 1)).to_string());
    let chequered = drawn(&|square, queen| {
        if queen { "Q" } else { ["#", "_"][(square.row + square.col) % 2] }.into()
    });
    for text in [numbered, chequered] {
        assert_eq!(read(&text).boards, std::slice::from_ref(board), "{text}");
    }
}

#[test]
fn lists_long_lines_and_boards_side_by_side_are_read() {
    let boards = &solutions(8)[10..14];
    let listed = |heading: &str, queen: &dyn Fn(usize, usize) -> String| -> String {
        let list = |(index, board): (usize, &Position)| {
            let queens: String = board.queens().iter().map(|it| queen(it.row, it.col)).collect();
            format!("{}{queens}\n", heading.replace('#', &index.to_string()))
        };
        boards.iter().enumerate().map(list).collect()
    };
    let cells =
        |col: usize, [queen, empty]: [&str; 2]| empty.repeat(col) + queen + &empty.repeat(7 - col);
    let across = |row: usize| {
        let parts = boards.iter().map(|board| cells(board.queens()[row].col, ["1 ", "0 "]) + "  ");
        parts.chain(["\n".into()]).collect::<String>()
    };
    for text in [
        listed("", &|_, col| format!("{col} ")),
        "No. 1 2 3 4 5 6 7 8\n".to_owned() + &listed("# ", &|_, col| format!("{} ", col + 1)),
        listed("Solution #: ", &|_, col| format!("{}", col + 1)),
        listed("#) ", &|row, col| format!("({row}, {col}) ")),
        listed("Solution #\n", &|row, col| {
            format!("Queen {row} is on row {}, column {}\n", row + 1, col + 1)
        }),
        listed("", &|row, col| format!("Q{}{} ", char::from(b'a' + row as u8), col + 1)),
        listed("Solution #: ", &|_, col| cells(col, ["1 ", "0 "])),
        listed("", &|_, col| cells(col, [" Q ", "   "]) + "\n"),
        (0..8).map(across).collect(),
    ] {
        assert_eq!(read(&text).boards, boards, "{text}");
    }
}

#[test]
fn damaged_output_never_panics_or_yields_more_boards() {
    let solutions = solutions(8);
    for seed in 0..fuzz_rounds(600) as u64 {
        let rng = &mut Rng::with_seed(seed);
        let mut bytes = in_any_style(rng, &solutions[..2]).into_bytes();
        for _ in 0..rng.usize(1..8) {
            let (at, from) = (rng.usize(..bytes.len()), rng.usize(..bytes.len()));
            match rng.u8(..3) {
                0 => bytes[at] = rng.u8(..),
                1 => bytes.insert(at, bytes[from]),
                _ => drop(bytes.remove(at)),
            }
        }
        let text = String::from_utf8_lossy(&bytes);
        let boards = read(&text).boards;
        assert!(boards.len() <= 2, "seed {seed}: {boards:?}\n{text}");
    }
}
