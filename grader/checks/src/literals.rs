//! Answers that stand in the source as literals.

use crate::board::{Position, Square};
use crate::mistake;
use crate::step::Sources;
use crate::verdict::{Exhibit, Failure, Got, Judgement, TABLE, Verdict};

/// A smaller solution could be any few numbers, and earns little.
const SIZES: std::ops::RangeInclusive<usize> = 6..=8;
const TOTALS: [usize; 4] = [10, 4, 40, 92];

/// Whether code outside tests and comments lists a solution, or the totals of several sizes.
pub fn hold_answers(sources: &Sources) -> bool {
    sources.values().map(|text| running_code(text)).any(|code| {
        let words = code.split(|c: char| !c.is_alphanumeric());
        let number = |word: &str| word.split(['u', 'i']).next()?.parse().ok();
        let numbers: Vec<usize> = words.filter_map(number).collect();
        let digits: Vec<usize> =
            code.chars().flat_map(|c| c.to_digit(10)).map(|d| d as usize).collect();
        let cells: Vec<usize> =
            code.matches(['Q', '.']).map(|cell| usize::from(cell == "Q")).collect();
        // Every other number is what pairs and match arms give.
        let alternate = |start| numbers.iter().copied().skip(start).step_by(2).collect();
        [alternate(0), alternate(1), numbers, digits, cells].iter().any(|list: &Vec<usize>| {
            list.windows(TOTALS.len()).any(|run| run == TOTALS)
                || SIZES.into_iter().any(|size| has_solution(list, size))
        })
    })
}

/// Makes stored answers the judgement's mistake, even where a `todo!()` stands for the rest.
pub(crate) fn name_as_table(judgement: &mut Judgement) {
    if let Verdict::Unwritten { todo } = &judgement.verdict {
        let failed = judgement.checks.iter().find(|check| !check.passed);
        let (call, expected) = ("one that the code lists no answer for", "an answer");
        judgement.verdict = Verdict::Failed(Box::new(Failure {
            check: failed.map(|check| check.title.clone()).unwrap_or_default(),
            exhibit: Exhibit { call: call.into(), expected: expected.into(), ..Exhibit::default() },
            got: Got { summary: "a `todo!()`".into(), ..Got::default() },
            location: todo.clone(),
            ..Failure::default()
        }));
    }
    if let Verdict::Failed(failure) = &mut judgement.verdict {
        failure.mistake = Some(mistake::general(TABLE));
    }
}

/// As a column for each row, counted from 0 or 1, or as a matrix.
fn has_solution(numbers: &[usize], size: usize) -> bool {
    let as_columns = |run: &[usize], first: usize| {
        let queens =
            run.iter().enumerate().map(|(row, col)| Square::new(row, col.wrapping_sub(first)));
        let sum = run.iter().fold(0_usize, |sum, col| sum.wrapping_add(col.wrapping_sub(first)));
        sum == size * (size - 1) / 2 && Position::new(size, queens).is_solution()
    };
    let as_matrix = |run: &[usize]| {
        let queens = Square::all(size).zip(run).filter(|(_, cell)| **cell != 0);
        run.iter().filter(|cell| **cell != 0).count() == size
            && Position::new(size, queens.map(|(square, _)| square)).is_solution()
    };
    numbers.windows(size).any(|run| as_columns(run, 0) || as_columns(run, 1))
        || numbers.windows(size * size).any(as_matrix)
}

/// The text less its comments, and less each item that is only for tests.
pub fn running_code(text: &str) -> String {
    let code: String =
        text.lines().flat_map(|line| [line.split("//").next().unwrap_or(line), " "]).collect();
    let mut kept = String::new();
    let mut rest = &code[..];
    let first_mark = |text: &str| {
        let mark_at = |at: usize| {
            ["#[cfg(test)]", "#[test]", "/*"].into_iter().find(|it| text[at..].starts_with(it))
        };
        text.match_indices(['#', '/']).find_map(|(at, _)| Some((at, mark_at(at)?)))
    };
    while let Some((start, mark)) = first_mark(rest) {
        kept += &rest[..start];
        rest = &rest[start..];
        let mut depth = 0;
        let closes = |c| {
            depth += i32::from(c == '{') - i32::from(c == '}');
            depth == 0 && (c == '}' || c == ';')
        };
        let end = if mark == "/*" { rest.find("*/") } else { rest.find(closes) };
        rest = end.map_or("", |end| &rest[end + 1..]);
    }
    kept + rest
}
