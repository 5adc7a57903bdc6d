//! Why a command stops without its result.

use std::process::ExitCode;
use std::{fmt, io};

use crdc::Error;
use crdc_document::escape::Printable;
use crdc_program::console::{TROUBLE, WRONG_INPUT};

pub(super) enum Failure {
    Compiler(Error),
    /// Flags, or a `crdc.toml`, that make no sense.
    Usage(String),
    /// The program behind a flag or a subcommand is missing, or has failed. The reason may have several lines.
    Tool {
        cause: &'static str,
        reason: String,
    },
    Io(io::Error),
}

impl Failure {
    pub fn exit_status(&self) -> ExitCode {
        match self {
            Self::Compiler(Error::Input(_) | Error::NoCrds | Error::Stale(_)) => ExitCode::from(WRONG_INPUT),
            _ => ExitCode::from(TROUBLE),
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Compiler(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Compiler(error) => error.fmt(f),
            Self::Usage(message) => write!(f, "error: {}", Printable(message)),
            Self::Tool { cause, reason } => {
                let lines: Vec<_> = reason.trim_end().lines().map(|line| Printable(line).to_string()).collect();
                write!(f, "error: {cause}: {}", lines.join("\n"))
            }
            Self::Io(error) => write!(f, "error: {}", Printable(&error.to_string())),
        }
    }
}
