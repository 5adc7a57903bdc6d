//! `completions`: a script that teaches a shell the commands and flags.

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Args, Command};
use clap_complete::Shell;

use crate::console::print_with;

/// Print a shell's completion script
#[derive(Args)]
#[group(skip)]
pub struct Flags {
    /// The shell
    shell: Shell,
}

pub fn run(mut program: Command, name: &str, flags: &Flags) -> io::Result<ExitCode> {
    // clap_complete panics when it cannot write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(flags.shell, &mut program, name, &mut script);
    print_with(|out| out.write_all(&script))?;
    Ok(ExitCode::SUCCESS)
}
