//! Telling a class from one submission, and finding the class inside its wrappers.

use super::limits::{self, ReadBudget};
use super::tree::{Entry, Node};
use super::{archive, names, platforms};

pub enum Layout {
    /// One submission. `inner_name` is the outermost name in it that could be a student's.
    Single { inner_name: Option<String> },
    /// `entries` are the students. `beside` are those in the wrappers around them.
    Class { entries: Vec<Entry>, beside: Vec<Entry> },
}

const UNNAMED: Layout = Layout::Single { inner_name: None };

pub fn of(input: &Entry) -> Layout {
    examine(input, &ReadBudget::for_download(), 0)
}

fn examine(entry: &Entry, budget: &ReadBudget, depth: usize) -> Layout {
    let mut children = match &entry.node {
        _ if limits::check_folder_nesting(depth, &entry.name).is_err() => return UNNAMED,
        // An archive that fails here fails again when it is read, and gets its row then.
        Node::File(file) => {
            if entry.node.disk_path().is_some() {
                budget.allow_for(file.size);
            }
            archive::open(file, &entry.name, budget).map_or(Vec::new(), |folder| folder.peek())
        }
        node => node.peek(),
    };
    children.retain(|child| !names::is_hidden(&child.name));
    if platforms::is_download(&children) {
        return Layout::Class { entries: children, beside: Vec::new() };
    }
    let is_step = names::step_number(&entry.name).is_some() && children.iter().any(Entry::is_src);
    if is_step || children.iter().any(Entry::is_exercises) {
        return UNNAMED;
    }

    let (loose, others): (Vec<_>, Vec<_>) = children.iter().partition(|child| is_piece(child));
    let is_ours = |child: &Entry| {
        names::is_course_name(&child.name)
            || names::without_archive_ending(&child.name)
                == names::without_archive_ending(&entry.name)
    };
    let mut holders = others.iter().filter(|child| holds_work(child, budget, depth));
    let (first, second) = (holders.next(), holders.next());
    let students = others.iter().filter(|child| platforms::may_be_student(child)).count();
    let is_class = match (first, second) {
        (Some(first), Some(second)) => {
            ![first, second].into_iter().chain(holders).all(|h| is_ours(h))
        }
        _ if !loose.is_empty() => false,
        (None, _) => students > 1 && depth == 0 && entry.node.is_folder(),
        (Some(&only), None) => match examine(only, budget, depth + 1) {
            Layout::Class { entries, mut beside }
                if students == 1 || platforms::is_download(&entries) =>
            {
                beside.extend(children.iter().filter(|child| child.name != only.name).cloned());
                return Layout::Class { entries, beside };
            }
            Layout::Single { inner_name } if is_ours(only) => return Layout::Single { inner_name },
            _ if students > 1 => true,
            _ => return Layout::Single { inner_name: Some(only.name.clone()) },
        },
    };
    if is_class { Layout::Class { entries: children, beside: Vec::new() } } else { UNNAMED }
}

/// A part of one submission, rather than a whole one.
fn is_piece(entry: &Entry) -> bool {
    let is_packed_step = names::step_number(&entry.name).is_some() && entry.is_archive();
    entry.is_step() || is_packed_step || entry.is_c_file()
}

fn holds_work(entry: &Entry, budget: &ReadBudget, depth: usize) -> bool {
    if names::is_hidden(&entry.name) || names::is_never_graded(&entry.name) {
        return false;
    }
    // Past a limit, reading it will say which.
    is_piece(entry)
        || entry.is_archive()
        || limits::check_folder_nesting(depth, &entry.name).is_err()
        || budget.visited.spend(1, &entry.name).is_err()
        || entry.node.peek().iter().any(|child| holds_work(child, budget, depth + 1))
}
