//! The two streams, either of which may be closed, and the exit statuses.

use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};
use std::{env, fmt};

/// The exit status when the input is wrong.
pub const WRONG_INPUT: u8 = 1;
/// The exit status for a mistake in usage, or a failure to read or write.
pub const TROUBLE: u8 = 2;

/// A line on standard error.
pub fn say(message: impl fmt::Display) {
    let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}

/// On standard output.
pub fn print(text: &str) -> io::Result<()> {
    print_with(|out| out.write_all(text.as_bytes()))
}

/// Lets `write` use standard output. A reader that has seen enough, such as `head`, is no failure.
pub fn print_with(write: impl FnOnce(&mut BufWriter<StdoutLock<'_>>) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(64 << 10, io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
}

pub(crate) fn is_capable_terminal(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && env::var_os("TERM").is_none_or(|name| name != "dumb")
}
