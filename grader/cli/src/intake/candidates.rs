//! Choosing among several copies of one step, or of one C file.

use super::unreadable::Unreadable;

/// Where in a submission something lies.
#[derive(Clone, Default)]
pub struct InnerPath {
    /// For messages: the path from the student's entry, through any archives.
    pub path: String,
    /// The paths of the archives around it, outermost first.
    pub archives: Vec<String>,
    pub depth: usize,
    pub in_exercises: bool,
}

impl InnerPath {
    pub fn child(&self, name: &str) -> Self {
        let path = if self.depth == 0 { name.to_owned() } else { format!("{}/{name}", self.path) };
        Self { path, depth: self.depth + 1, ..self.clone() }
    }

    /// Whether this is in an archive that lies, still packed, where `other` lies unpacked.
    pub fn is_packed_beside(&self, other: &Self) -> bool {
        self.archives.len() > other.archives.len() && self.archives.starts_with(&other.archives)
    }

    /// When the two rules disagree (loose steps beside a zipped copy of the course), neither wins.
    fn beats(&self, other: &Self) -> bool {
        match (self.in_exercises, other.in_exercises) {
            (true, false) => !self.is_packed_beside(other),
            (false, true) => false,
            _ => other.is_packed_beside(self),
        }
    }
}

pub struct Candidate<T> {
    pub place: InnerPath,
    pub content: T,
}

/// The one version of `what` that counts, and the paths of any different ones that it beat.
pub fn choose<T: PartialEq>(
    what: &str,
    mut candidates: Vec<Candidate<T>>,
) -> Result<(T, Vec<String>), Unreadable> {
    let is_beaten = |loser: &Candidate<T>| candidates.iter().any(|c| c.place.beats(&loser.place));
    let best = candidates.iter().position(|c| !is_beaten(c)).expect("beating has no cycles");
    let mut beaten = Vec::new();
    for rival in candidates.iter().filter(|rival| rival.content != candidates[best].content) {
        if !is_beaten(rival) {
            return Err(Unreadable::TwoVersions {
                of: what.to_owned(),
                first: candidates[best].place.path.clone(),
                second: rival.place.path.clone(),
            });
        }
        beaten.push(rival.place.path.clone());
    }
    Ok((candidates.swap_remove(best).content, beaten))
}
