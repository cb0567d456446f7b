fn main() -> std::process::ExitCode {
    fogfall::cli::main()
}
