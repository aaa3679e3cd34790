//! What each marker in a page stands for. `docs/maintainer/lessons.md` has the list.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::Command;

use super::page::{Page, rust_blocks};
use super::snippets::{Run, Snippets};
use super::{feedback, figures, quiz};
use crate::workspace::{docs, read, root};

#[derive(Default)]
pub struct Generator {
    /// The figures and replays that the pages filled so far refer to.
    pub files: BTreeMap<PathBuf, String>,
}

impl Generator {
    /// The page's text with every marker filled afresh.
    pub fn fill(&mut self, page: &Page) -> String {
        page.filled(|marker, above| match marker.split_whitespace().collect::<Vec<_>>()[..] {
            ["figure:", ref words @ ..] => {
                let figure = figures::draw(words);
                let name = format!("figures/{}.svg", words.join("-").replace(',', "_"));
                format!("![{}]({})", figure.description, self.keep(page, &name, figure.svg))
            }
            ["replay:", size] => {
                let address = self.keep(page, &format!("replays/size-{size}.html"), replay(size));
                format!(
                    "Open [the replay of size {size}]({address}), or run `cargo queens show {size}`."
                )
            }
            ["quiz"] => queens_checks::quiz::in_a_lesson(&quiz::questions(page.step().expect("only a lesson has a quiz"))),
            ["check:", step, code] => {
                let step = queens_checks::steps::find(step).unwrap_or_else(|| panic!("no step is called {step}"));
                text_block(&feedback::on(step, code))
            }
            ["prints"] => {
                let code = rust_blocks(above).pop().expect("`prints` follows a Rust block");
                text_block(&output(Snippets::shared().run(&code, &[])))
            }
            ["program:", name, ref arguments @ ..] => {
                let command = [&["cargo run --quiet --bin", name], arguments].concat().join(" ");
                let printed = output(Snippets::shared().run(name, arguments));
                text_block(&format!("$ {command}\n{printed}"))
            }
            _ => panic!("{} has an unknown marker: {marker}", page.path.display()),
        })
    }

    /// Notes a generated file, and gives its address from the page.
    fn keep(&mut self, page: &Page, name: &str, contents: String) -> String {
        self.files.insert(docs().join(name), contents);
        page.way_up() + name
    }
}

fn replay(size: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("replay.html");
    let mut coach = Command::new(env!("CARGO"));
    coach.args(["queens", "show", size, "--html"]).arg(&file).current_dir(root());
    let output = coach.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    read(&file)
}

fn output(run: Run) -> String {
    assert!(run.succeeded, "{}", run.printed);
    run.printed
}

fn text_block(text: &str) -> String {
    format!("```text\n{}\n```", text.trim_matches('\n'))
}
