//! `completions`: a script that teaches a shell the commands and flags.

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Arg, ArgMatches, Command, value_parser};
use clap_complete::Shell;

use super::console::unless_pipe_closed;

pub fn command() -> Command {
    Command::new("completions")
        .about("Print a shell's completion script")
        .arg(Arg::new("shell").value_name("SHELL").value_parser(value_parser!(Shell)).required(true))
}

pub fn run(mut program: Command, name: &str, matches: &ArgMatches) -> io::Result<ExitCode> {
    // clap_complete panics when it cannot write, so it writes to memory.
    let mut script = Vec::new();
    if let Some(&shell) = matches.get_one::<Shell>("shell") {
        clap_complete::generate(shell, &mut program, name, &mut script);
    }
    unless_pipe_closed(io::stdout().write_all(&script)).map(|()| ExitCode::SUCCESS)
}
