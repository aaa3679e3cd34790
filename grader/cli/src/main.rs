fn main() -> std::process::ExitCode {
    queens_grader::cli::main()
}
