// `queens-one [N]` prints one solution.
// It is given: your code goes in exercises/step5-printer/src/lib.rs.

mod program;

const LARGEST_SIZE: usize = 16;

fn main() -> std::process::ExitCode {
    program::run("queens-one", LARGEST_SIZE, step5_printer::one_solution_text)
}
