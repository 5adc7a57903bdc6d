//! Standard error, closed pipes and exit statuses.

use std::fmt;
use std::io::{self, Write};

/// The exit status when the input is wrong.
pub(super) const WRONG_INPUT: u8 = 1;
/// The exit status for a mistake in usage, or a failure to read or write.
pub(super) const TROUBLE: u8 = 2;

/// To standard error, which may be closed.
pub(super) fn say(message: impl fmt::Display) {
    let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}

/// A reader that has seen enough, such as `head`, is no failure.
pub(super) fn unless_pipe_closed(written: io::Result<()>) -> io::Result<()> {
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
}
