//! The web pages. Their markup, styles and script are in `templates/`, which escapes all
//! that it is given.

mod attention;
mod blocks;
mod board;
mod feedback;
mod figures;
mod highlight;
mod index;
mod leaderboard;
mod listing;
mod mistakes;
mod parts;

pub(super) use self::feedback::page as feedback;
pub(super) use self::index::page as index;
