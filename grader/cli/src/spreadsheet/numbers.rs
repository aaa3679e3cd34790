//! Numbers as spreadsheets in any country write them.

use super::table::Table;

#[derive(Clone, Copy)]
pub struct Reading {
    pub value: f64,
    /// None for a number that is written alike everywhere.
    pub decimal_mark: Option<char>,
}

/// Each value that `text` has somewhere: none for what is no number, and two for `1,000`.
pub fn readings(text: &str) -> Vec<Reading> {
    let read = |mark| Some(Reading { value: parse(text, mark)?, decimal_mark: Some(mark) });
    match (read('.'), read(',')) {
        (Some(point), Some(comma)) if point.value == comma.value => {
            vec![Reading { decimal_mark: None, ..point }]
        }
        (point, comma) => point.into_iter().chain(comma).collect(),
    }
}

/// Whether `text` can be read as `number`, to two decimals.
pub fn may_be(text: &str, number: f64) -> bool {
    readings(text).iter().any(|reading| hundredths(reading.value) == hundredths(number))
}

fn parse(text: &str, decimal_mark: char) -> Option<f64> {
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = digits.split_once(decimal_mark).unwrap_or((digits, ""));
    let groups: Vec<_> = whole.split(['.', ',', '\'', '’', ' ', '\u{a0}', '\u{202f}']).collect();
    let are_thousands = (1..=3).contains(&groups[0].len())
        && !whole.starts_with('0')
        && groups[1..].iter().all(|group| group.len() == 3);
    let whole = groups.concat();
    let is_plain = whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit());
    let number: f64 = format!("{whole}.{fraction}e{exponent}").parse().ok()?;
    (is_plain && number.is_finite() && (groups.len() == 1 || are_thousands)).then_some(number)
}

/// At most two decimals, which is what gradebooks keep.
pub fn format(number: f64, decimal_mark: char) -> String {
    (hundredths(number) / 100.0).to_string().replace('.', &decimal_mark.to_string())
}

fn hundredths(number: f64) -> f64 {
    (number * 100.0).round()
}

/// The decimal mark of each number in the table that leaves no doubt about it.
pub fn marks_in(table: &Table) -> Vec<char> {
    let mark = |cell: &String| match readings(cell)[..] {
        [only] => only.decimal_mark,
        _ => None,
    };
    table.rows.iter().flat_map(|row| &row.cells).filter_map(mark).collect()
}

/// The commonest of `marks`, or else the one that goes with the table's separator.
pub fn usual_mark(marks: &[char], separator: u8) -> char {
    match marks.iter().map(|&mark| if mark == ',' { 1 } else { -1 }).sum::<i64>() {
        1.. => ',',
        0 if separator == b';' => ',',
        _ => '.',
    }
}
