fn main() -> std::process::ExitCode {
    panzerjaeger::net::server::main()
}
