//! When two names or two ids are one person's, and what a search for a student can find.

use unicode_normalization::UnicodeNormalization;

/// What is read in place of a letter that was saved in an encoding other than Unicode.
pub const LOST: char = char::REPLACEMENT_CHARACTER;

/// The people are indexes into the export's.
#[derive(Clone)]
pub enum Match {
    ById(usize),
    /// The export has no id that the download has, and only one person of this name on each side.
    ByName(usize),
    Team(Vec<usize>),
    /// Several rows fit, or the one row fits several students.
    Ambiguous(Vec<usize>),
    /// The row has the student's number, perhaps by chance, and not their name.
    Unconfirmed(usize),
    Missing,
}

impl Match {
    /// `certain` if there is just one of `people`.
    pub fn only(people: Vec<usize>, certain: fn(usize) -> Self) -> Self {
        match people.as_slice() {
            [] => Self::Missing,
            &[person] => certain(person),
            _ => Self::Ambiguous(people),
        }
    }

    /// Whose rows get the grade.
    pub fn certain(&self) -> &[usize] {
        match self {
            Self::ById(person) | Self::ByName(person) => std::slice::from_ref(person),
            Self::Team(people) => people,
            Self::Ambiguous(_) | Self::Unconfirmed(_) | Self::Missing => &[],
        }
    }
}

/// The words of a name, in lower case and with accents written in one way.
pub struct Name(Vec<String>);

impl Name {
    pub fn new(text: &str) -> Self {
        let text = text.nfc().collect::<String>().to_lowercase();
        let words = text.split(|c: char| !c.is_alphanumeric() && c != LOST);
        Self(words.filter(|word| !word.is_empty()).map(str::to_owned).collect())
    }

    /// The name as it would be in a file that lost its accents.
    pub fn without_accents(text: &str) -> Self {
        Self::new(&text.nfc().map(|c| if c.is_ascii() { c } else { LOST }).collect::<String>())
    }

    /// Whether there is no name, or nothing is left of it.
    pub fn is_blank(&self) -> bool {
        self.run_together().chars().all(|c| c == LOST)
    }

    pub fn run_together(&self) -> String {
        self.0.concat()
    }

    /// The words run together, from each of them on. `Jo O'Doe`, `ODoe, Jo` and Canvas's `odoejo`
    /// have one in common.
    pub fn spellings(&self) -> impl Iterator<Item = String> {
        let starts = 0..if self.is_blank() { 0 } else { self.0.len() };
        starts.map(|at| self.0[at..].concat() + &self.0[..at].concat())
    }

    /// Whether the names are the same, or one only adds to the other, as a middle name does.
    pub fn agrees_with(&self, other: &Self) -> bool {
        let is_within = |part: &Self, whole: &Self| {
            !part.is_blank() && part.0.len() > 1 && part.0.iter().all(|word| whole.0.contains(word))
        };
        self.spellings().any(|ours| other.spellings().any(|theirs| ours == theirs))
            || is_within(self, other)
            || is_within(other, self)
    }

    pub fn shares_a_word_with(&self, other: &Self) -> bool {
        self.0.iter().any(|word| other.0.contains(word))
    }
}
