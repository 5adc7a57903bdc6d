//! The error that callers get, and how it prints.

use std::fmt;
use std::path::PathBuf;

use crdc_document::escape::printable;
use crdc_report::{Diagnostic, counted};

/// Why nothing was written. `Debug` prints what `Display` does, so a build script can return it from `main`.
#[non_exhaustive]
pub enum Error {
    /// Every mistake in the CRDs and overlays.
    Input(Vec<Diagnostic>),
    /// The inputs hold no CRD.
    NoCrds,
    /// These generated files are not what the inputs give.
    Stale(Vec<PathBuf>),
    /// A setting that makes no sense.
    Usage(String),
    /// This file or folder could not be read or written.
    Io(PathBuf, std::io::Error),
}

impl Error {
    #[doc(hidden)]
    pub fn io(path: impl Into<PathBuf>) -> impl FnOnce(std::io::Error) -> Self {
        move |error| Self::Io(path.into(), error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Input(errors) => {
                for error in errors {
                    writeln!(f, "{}", error.render())?;
                }
                write!(f, "error: the input has {}", counted(errors.len(), "mistake"))
            }
            Self::NoCrds => f.write_str(
                "error: no CustomResourceDefinition in the inputs (folders are searched for .yaml, .yml and .json)",
            ),
            Self::Stale(paths) => {
                f.write_str("error: the generated code is stale:")?;
                for path in paths {
                    write!(f, "\n  {}", printable(&path.to_string_lossy()))?;
                }
                Ok(())
            }
            Self::Usage(message) => {
                let lines: Vec<_> = message.split('\n').map(printable).collect();
                write!(f, "error: {}", lines.join("\n"))
            }
            Self::Io(path, error) => write!(f, "error: {}: {error}", printable(&path.to_string_lossy())),
        }
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for Error {}
