//! The book: whatever it shows of the product is made by the product.
//!
//! Generated text stands between a marker such as `<!-- quiz -->` and `<!-- end -->`.

mod feedback;
mod figures;
mod markers;
pub mod page;
pub mod quiz;
pub mod snippets;

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use self::markers::Generator;
use self::page::Page;
use crate::workspace::{docs, files_under};

/// The folders of the book that hold nothing but generated files.
const GENERATED: [&str; 2] = ["figures", "replays"];

/// Each file that is not as it would be generated, with its right text, or none if no page uses it.
pub fn out_of_date() -> BTreeMap<PathBuf, Option<String>> {
    let present = GENERATED.iter().flat_map(|folder| files_under(&docs().join(folder)));
    let mut wanted: BTreeMap<_, _> = present.map(|path| (path, None)).collect();
    let mut generator = Generator::default();
    wanted.extend(Page::all().iter().map(|page| (page.path.clone(), Some(generator.fill(page)))));
    wanted.extend(generator.files.into_iter().map(|(path, text)| (path, Some(text))));
    wanted.retain(|path, text| fs::read_to_string(path).ok() != *text);
    wanted
}
