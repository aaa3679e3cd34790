//! Why a submission has no score.

use std::{fmt, io};

/// A submission that we could not read. It gets a row with no score, never a zero.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unreadable {
    /// `holds` describes what is there instead.
    NoSources {
        holds: String,
    },
    Damaged {
        path: String,
        cause: String,
    },
    /// A format that we do not open, such as "a RAR archive".
    Unsupported {
        path: String,
        format: &'static str,
    },
    TwoVersions {
        of: String,
        first: String,
        second: String,
    },
    OverLimit {
        path: String,
        limit: String,
    },
}

impl Unreadable {
    pub(super) fn damaged(path: &str, cause: impl fmt::Display) -> Self {
        Self::Damaged { path: path.to_owned(), cause: cause.to_string() }
    }

    /// Readers can only return an `io::Error`, so one of ours may be wrapped inside it.
    pub(super) fn from_io(path: &str, error: io::Error) -> Self {
        // The libraries' own words are for programmers.
        error.downcast().unwrap_or_else(|error| match error.raw_os_error() {
            Some(_) => Self::damaged(path, error),
            None if error.kind() == io::ErrorKind::Unsupported => {
                Self::damaged(path, "it is packed in a way that we cannot unpack")
            }
            None => Self::damaged(path, "it is cut short or damaged"),
        })
    }
}

impl From<Unreadable> for io::Error {
    fn from(cause: Unreadable) -> Self {
        Self::other(cause)
    }
}

impl fmt::Display for Unreadable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NoSources { holds } => write!(f, "no sources found: {holds}"),
            Self::Damaged { path, cause } => {
                write!(f, "{path} is corrupt or cannot be read: {cause}")
            }
            Self::Unsupported { path, format } => {
                write!(f, "{path} is {format}; only tar, gzipped tar and zip are read")
            }
            Self::TwoVersions { of, first, second } => {
                write!(f, "two different versions of {of}: {first} and {second}")
            }
            Self::OverLimit { path, limit } => write!(f, "{path} is over the limit of {limit}"),
        }
    }
}

impl std::error::Error for Unreadable {}
