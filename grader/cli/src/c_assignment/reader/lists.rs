//! Boards that are listed: a column for each row, or a square for each queen.

use queens_checks::board::{Position, Square};

use super::reading::{FoundBoards, SIZE, SIZES, pieces};

/// How many numbers a queen may take, and which of them are its row and its column:
/// `4`, `(1, 4)`, `Queen 2 on 1, 4` and `board[1][4] = 1`.
const RECORDS: [(usize, Option<usize>, usize); 4] =
    [(1, None, 0), (2, Some(0), 1), (3, Some(1), 2), (3, Some(0), 1)];

struct Number<'a> {
    /// The text since the last number.
    gap: &'a str,
    value: usize,
}

pub(super) fn read(text: &str, offer: &mut impl FnMut(FoundBoards)) {
    let numbers = numbers(text);
    for (length, row, col) in RECORDS {
        for size in SIZES {
            let runs = runs(&numbers, length, size);
            let lists = Vec::from_iter(
                runs.iter().flat_map(|run| pieces(run, size * length, size == SIZE)),
            );
            let pairs = |list: &&[Number]| {
                let pair = |(index, it): (usize, &[Number])| {
                    [row.map_or(index, |row| it[row].value), it[col].value]
                };
                Vec::from_iter(list.chunks(length).enumerate().map(pair))
            };
            let mut lists = Vec::from_iter(lists.iter().map(pairs));
            // Noughts and ones alone are a row of a matrix, and larger numbers are no squares.
            lists.retain(|list| {
                list.iter().any(|it| it[1] > 1) && list.iter().flatten().all(|&it| it <= size)
            });
            let [first_row, first_col] =
                [0, 1].map(|axis| usize::from(lists.iter().flatten().all(|it| it[axis] > 0)));
            let board = |list: &Vec<[usize; 2]>| {
                let queens =
                    list.iter().map(|[row, col]| Square::new(row - first_row, col - first_col));
                Position::new(size, queens.filter(|queen| queen.row.max(queen.col) < size))
            };
            let is_trimmed = runs.iter().any(|run| run.len() % (size * length) != 0);
            let mut boards = Vec::from_iter(lists.iter().map(board));
            // Numbers that count up are the columns' headings, unless they are all there is.
            let counts_up = |board: &Position| board.queens().iter().all(|it| it.row == it.col);
            if boards.len() > 1 && counts_up(&boards[0]) && boards[1].is_solution() {
                boards.remove(0);
            }
            offer(FoundBoards { boards, is_trimmed, ..FoundBoards::default() });
        }
    }
}

/// Each number, each digit of one as long as a board, and the letter of a square such as `e4` or `Qe4`.
fn numbers(text: &str) -> Vec<Number<'_>> {
    let (mut numbers, mut start, mut last_end) = (Vec::new(), 0, 0);
    let mut push = |at: usize, length: usize, value| {
        numbers.push(Number { gap: text[last_end..at].trim_matches(' '), value });
        last_end = at + length;
    };
    let kind = |byte: &u8| (byte.is_ascii_digit(), byte.is_ascii_alphabetic());
    for run in text.as_bytes().chunk_by(|one, next| kind(one) == kind(next)) {
        let last = start + run.len() - 1;
        let before_a_digit = text.as_bytes().get(last + 1).is_some_and(u8::is_ascii_digit);
        match (run[run.len() - 1].to_ascii_lowercase(), run.len()) {
            (b'0'..=b'9', SIZE..) => {
                (start..).zip(run).for_each(|(at, digit)| push(at, 1, usize::from(digit - b'0')))
            }
            (b'0'..=b'9', length) => {
                push(start, length, text[start..start + length].parse().unwrap_or_default())
            }
            (letter @ b'a'..=b'h', 1 | 2) if before_a_digit => {
                push(last, 1, usize::from(letter - b'a') + 1)
            }
            _ => {}
        }
        start += run.len();
    }
    numbers
}

/// The stretches in which the gaps come round again after `length` numbers, long enough for a board.
fn runs<'a, 'b>(numbers: &'a [Number<'b>], length: usize, size: usize) -> Vec<&'a [Number<'b>]> {
    let (mut runs, mut start) = (Vec::new(), 0);
    while start < numbers.len() {
        // The gap before the first number is not the run's.
        let repeats =
            |&at: &usize| at <= start + length || numbers[at].gap == numbers[at - length].gap;
        let count = (start..numbers.len()).take_while(repeats).count();
        let is_long = count >= size * length;
        runs.extend(is_long.then(|| &numbers[start..start + count]));
        start += if is_long { count } else { count.saturating_sub(length).max(1) };
    }
    runs
}
