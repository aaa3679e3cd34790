//! Numbers as spreadsheets in any country write them.

use super::table::Table;

/// `None` for what is no number, and for `1,000`, which is a different one in each country.
pub fn parse(text: &str) -> Option<f64> {
    let text: String = text.chars().filter(|c| !c.is_whitespace() && *c != '\'').collect();
    let (whole, fraction) = text.rsplit_once(['.', ',']).unwrap_or((&text, ""));
    let is_ambiguous = fraction.len() == 3;
    let number = format!("{}.{fraction}", whole.replace(['.', ','], ""));
    let is_plain = number.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    number.parse().ok().filter(|_| is_plain && !is_ambiguous)
}

/// At most two decimals, which is what gradebooks keep.
pub fn format(number: f64, decimal_mark: char) -> String {
    ((number * 100.0).round() / 100.0).to_string().replace('.', &decimal_mark.to_string())
}

/// The mark that most of the table's numbers use, or else the one that goes with its separator.
pub fn decimal_mark(table: &Table) -> char {
    let numbers = table.rows.iter().flat_map(|row| &row.cells).filter(|cell| parse(cell).is_some());
    let marks = numbers.filter_map(|number| number.chars().rfind(|c| ".,".contains(*c)));
    match marks.map(|mark| if mark == ',' { 1 } else { -1 }).sum::<i64>() {
        1.. => ',',
        0 if table.separator == b';' => ',',
        _ => '.',
    }
}
