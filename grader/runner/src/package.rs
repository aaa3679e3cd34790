//! A crate's sources, and what they compile to.

use std::ffi::OsString;
use std::path::Path;

use crate::files::Files;

/// A library crate in a cargo workspace.
#[derive(Clone, Copy, Hash)]
pub struct Package<'a> {
    pub name: &'a str,
    /// Its folder from the top of the workspace, which is how messages and panics name its files.
    pub folder: &'a str,
    /// The files below its `src/`.
    pub sources: &'a Files,
    pub is_optimized: bool,
    pub has_line_tables: bool,
    /// Whether its sources are kept from the compilers of the crates that use it.
    pub is_secret: bool,
}

/// A compiled package.
#[derive(Hash)]
pub struct Library {
    pub(crate) crate_name: String,
    pub(crate) rlib: Vec<u8>,
    /// The sources that an error in another crate may quote, by their paths in the workspace.
    pub(crate) sources: Files,
}

impl Package<'_> {
    pub(crate) fn crate_name(&self) -> String {
        self.name.replace('-', "_")
    }

    /// The sources, by their paths in the workspace.
    pub(crate) fn files(&self) -> Files {
        let placed = |(path, text): (&String, &String)| {
            (format!("{}/src/{path}", self.folder), text.clone())
        };
        self.sources.iter().map(placed).collect()
    }

    pub(crate) fn library(&self, rlib: Vec<u8>) -> Library {
        let sources = if self.is_secret { Files::new() } else { self.files() };
        Library { crate_name: self.crate_name(), rlib, sources }
    }

    /// What cargo tells the compiler of a package that inherits this workspace's settings.
    pub(crate) fn cargo_variables(&self, workspace: &Path) -> Vec<(&'static str, OsString)> {
        macro_rules! as_ours {
            ($($name:literal),*) => { [$(($name, env!($name).into())),*] };
        }
        let folder = workspace.join(self.folder);
        let mut variables = vec![
            ("CARGO", "cargo".into()),
            ("CARGO_CRATE_NAME", self.crate_name().into()),
            ("CARGO_MANIFEST_PATH", folder.join("Cargo.toml").into()),
            ("CARGO_MANIFEST_DIR", folder.into()),
            ("CARGO_PKG_NAME", self.name.into()),
            ("CARGO_PKG_DESCRIPTION", "".into()),
            ("CARGO_PRIMARY_PACKAGE", "1".into()),
        ];
        variables.extend(as_ours!(
            "CARGO_PKG_AUTHORS",
            "CARGO_PKG_HOMEPAGE",
            "CARGO_PKG_LICENSE",
            "CARGO_PKG_LICENSE_FILE",
            "CARGO_PKG_README",
            "CARGO_PKG_REPOSITORY",
            "CARGO_PKG_RUST_VERSION",
            "CARGO_PKG_VERSION",
            "CARGO_PKG_VERSION_MAJOR",
            "CARGO_PKG_VERSION_MINOR",
            "CARGO_PKG_VERSION_PATCH",
            "CARGO_PKG_VERSION_PRE"
        ));
        variables
    }
}
