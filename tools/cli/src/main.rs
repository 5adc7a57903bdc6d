//! The `crdc` command.

mod command;

fn main() -> std::process::ExitCode {
    command::main()
}
