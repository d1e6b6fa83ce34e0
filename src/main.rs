fn main() -> std::process::ExitCode {
    panzerjaeger::app::main()
}
