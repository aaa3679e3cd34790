//! Finding eight cells in one line of output. Whether they are a board's is decided later.

pub(super) const SIZE: usize = 8;
const LONGEST_LINE: usize = 500;
const LONGEST_CELL: usize = 3;
pub(super) const QUEENS: [&str; 5] = ["Q", "q", "♛", "♕", "1"];

pub(super) type Cells<'a> = [&'a str; SIZE];

#[derive(Clone, Copy)]
pub(super) struct BoardLine<'a> {
    pub cells: Cells<'a>,
    /// What else is on the line: a row's number, a prompt, a heading.
    pub label: Option<&'a str>,
}

impl<'a> BoardLine<'a> {
    pub(super) fn in_line(line: &'a str) -> Option<BoardLine<'a>> {
        if !(SIZE..=LONGEST_LINE).contains(&line.len()) {
            return None;
        }
        // A prompt has no newline, so the first row follows it. A last word may follow the last.
        let after_a_sign = || line.rsplit_once([':', '?', '>', '=', ')']).map(|(_, rest)| rest);
        let after_the_words = || words(line).last().map(|(_, end)| &line[end..]);
        let before_the_words = || words(line).next().map(|(start, _)| &line[..start]);
        let beside_text = |part: Option<&'a str>| {
            BoardLine::filling(part?).map(|row| BoardLine { label: Some(line), ..row })
        };
        BoardLine::filling(line)
            .or_else(|| beside_text(after_a_sign()))
            .or_else(|| beside_text(after_the_words()))
            .or_else(|| beside_text(before_the_words()))
    }

    /// The row that is the whole of `text`, but for a label of one word.
    fn filling(text: &'a str) -> Option<BoardLine<'a>> {
        let tokens: Vec<&str> = text.split(is_separator).filter(|t| !t.is_empty()).collect();
        let row = |cells: &[&'a str], label| {
            Some(BoardLine { cells: plain(cells.try_into().ok()?)?, label })
        };
        let labelled = || {
            let (label, rest) = tokens.split_first()?;
            // Some boards have their rows' numbers on both sides.
            let rest = rest.strip_suffix(&[*label]).filter(|_| rest.len() > SIZE).unwrap_or(rest);
            row(rest, Some(*label)).or_else(|| row(&characters(rest), Some(*label)))
        };
        row(&tokens, None)
            .or_else(|| row(&boxes(text), None))
            .or_else(|| row(&characters(&tokens), None))
            .or_else(labelled)
    }

    /// Whether it could as well be a line drawn across the page.
    pub(super) fn is_like_a_rule(&self) -> bool {
        symbols(&self.cells).len() == 1 && !self.cells[0].contains(char::is_alphanumeric)
    }
}

/// The different cells, each with how often it comes, the rarest first.
pub(super) fn symbols<'a>(cells: &Cells<'a>) -> Vec<(usize, &'a str)> {
    let mut symbols: Vec<(usize, &str)> = Vec::new();
    for cell in cells {
        match symbols.iter_mut().find(|(_, symbol)| symbol == cell) {
            Some((count, _)) => *count += 1,
            None => symbols.push((1, cell)),
        }
    }
    symbols.sort_unstable();
    symbols
}

/// The cells in two symbols at most, if they can be: numbered queens and chequers are evened out.
fn plain(cells: Cells<'_>) -> Option<Cells<'_>> {
    if cells.iter().any(|cell| cell.chars().count() > LONGEST_CELL) {
        return None;
    }
    let cells = cells.map(|cell| if cell.starts_with('Q') { "Q" } else { cell });
    let is_sign = |cell: &str| !cell.contains(char::is_alphanumeric);
    match symbols(&cells)[..] {
        [(1, "2" | "3" | "4" | "5" | "6" | "7" | "8"), (_, empty)] => {
            Some(cells.map(|cell| if cell == empty { cell } else { "1" }))
        }
        [_] | [_, _] => Some(cells),
        [(1, queen), (3, dark), (4, light)] if is_sign(dark) && is_sign(light) => {
            Some(cells.map(|cell| if cell == queen { cell } else { "." }))
        }
        _ => None,
    }
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || "|│┃║,;[](){}\"'".contains(character)
}

/// The cells of `| Q |   |` or `[Q][ ]`, where an empty square may be blank.
fn boxes(text: &str) -> Vec<&str> {
    let insides = text.trim_end().trim_end_matches(['|', '│', '║']).split(['|', '│', '║', '[']);
    insides.skip(1).map(|inside| inside.trim_matches(is_separator)).collect()
}

/// The cells of `Q.......`, which has nothing between them.
fn characters<'a>(tokens: &[&'a str]) -> Vec<&'a str> {
    tokens.iter().flat_map(|token| token.split_inclusive(|_| true)).take(SIZE + 1).collect()
}

/// Where each word starts and ends. Cells such as `xxQx` have too few different letters for one.
fn words(line: &str) -> impl Iterator<Item = (usize, usize)> {
    let mut start = 0;
    line.as_bytes().chunk_by(|a, b| a.is_ascii_alphabetic() == b.is_ascii_alphabetic()).filter_map(
        move |run| {
            start += run.len();
            let second = run.iter().find(|&&letter| letter != run[0]);
            let has_third = run.iter().any(|letter| *letter != run[0] && Some(letter) != second);
            (run[0].is_ascii_alphabetic() && has_third).then_some((start - run.len(), start))
        },
    )
}
