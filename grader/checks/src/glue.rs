//! The program that puts questions to steps.

use crate::step::{Sources, Step};

/// The files of a program that answers questions about these steps.
pub fn glue(steps: &[&Step], before: &str) -> Sources {
    let (mut files, mut table) = (Sources::new(), String::new());
    let mut main = String::from(include_str!("steps/glue_macros.rs"));
    for Step { number, name, glue, .. } in steps {
        files.insert(format!("checks/{name}.rs"), (*glue).into());
        main += &format!("#[path = \"checks/{name}.rs\"] mod glue{number};\n");
        table += &match before {
            "" => format!("({number}, glue{number}::answer),"),
            _ => format!(
                "({number}, |call, exchange| {{ {before}; glue{number}::answer(call, exchange) }}),"
            ),
        };
    }
    main += &format!("fn main() {{ queens_probe::serve(&[{table}]) }}\n");
    files.insert("main.rs".into(), main);
    files
}
