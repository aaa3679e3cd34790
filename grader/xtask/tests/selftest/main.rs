//! The project as a whole: its book, its starters and its imports.

mod book;
#[cfg(unix)]
mod built_book;
mod imports;
mod starter;
