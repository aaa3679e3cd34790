//! The program that puts questions to steps.

use crate::step::{Sources, Step};

/// The files of a program that answers questions about these steps.
pub fn glue(steps: &[&Step]) -> Sources {
    let (mut files, mut table) = (Sources::new(), String::new());
    let mut main = String::from(include_str!("steps/glue_macros.rs"));
    for Step { number, name, glue, .. } in steps {
        files.insert(format!("checks/{name}.rs"), (*glue).into());
        main += &format!("#[path = \"checks/{name}.rs\"] mod glue{number};\n");
        table += &format!("({number}, glue{number}::answer),");
    }
    main += &format!("fn main() {{ queens_probe::serve(&[{table}]) }}\n");
    files.insert("main.rs".into(), main);
    files
}

/// The same for one step, as the rest of that step's own crate. Its lines keep their numbers.
pub fn around(step: &Step, sources: &Sources) -> Sources {
    let (mut files, mut own) = (glue(&[step]), sources.clone());
    // A student's `main` is an ordinary function of a library.
    let root = own.remove("lib.rs").unwrap_or_default().replace("fn main(", "fn own_main(");
    let main = format!("{root}\nextern crate self as {};\n{}", step.crate_name(), files["main.rs"]);
    files.extend(own);
    files.insert("main.rs".into(), main);
    files
}
