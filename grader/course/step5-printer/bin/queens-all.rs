// `queens-all [N]` prints every solution.
// It is given: your code goes in exercises/step5-printer/src/lib.rs.

mod program;

/// Each size takes about six times as long as the one before, and this one takes seconds.
const LARGEST_SIZE: usize = 11;

fn main() -> std::process::ExitCode {
    program::run("queens-all", LARGEST_SIZE, step5_printer::all_solutions_text)
}
