//! Tables as spreadsheets save and read them.

pub mod numbers;
pub mod table;

use queens_checks::text::escape_controls;

/// A cell that a spreadsheet shows, and does not run. Where the separator is a semicolon, the
/// spreadsheet also starts a cell after each of those.
pub fn as_text(cell: &str) -> String {
    let defuse = |part: &str| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    escape_controls(cell).split_inclusive(';').map(defuse).collect()
}
