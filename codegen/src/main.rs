fn main() -> std::process::ExitCode {
    crdc::command::main()
}
