//! The errors and warnings that callers get, and how they print.

use std::fmt;
use std::path::PathBuf;

use super::places::{Place, Sources, position};
use super::words::printable;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Severity {
    Error,
    Warning,
}

/// A mistake in the input, or a warning about it. It prints with its source line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// The input file, by the path that led to it.
    pub file: PathBuf,
    /// The line, from 1.
    pub line: usize,
    /// The column, in characters, from 1.
    pub column: usize,
    /// What is wrong. It may quote the input as it is; only `Display` escapes what would disturb a terminal.
    pub message: String,
    severity: Severity,
    /// The source line, or the part of it around the place.
    excerpt: String,
    /// How many characters of `excerpt` come before the place.
    caret: usize,
}

impl Diagnostic {
    pub(super) fn new(sources: &Sources, place: Place, severity: Severity, message: &str) -> Self {
        let found = sources.location(place);
        Self {
            file: sources.file_of(place).path.clone(),
            line: found.line,
            column: found.column,
            message: message.to_owned(),
            severity,
            excerpt: found.excerpt.to_owned(),
            caret: found.caret,
        }
    }

    pub(crate) fn position(&self) -> String {
        position(&self.file, self.line, self.column)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let label = match self.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
        };
        let line = self.line.to_string();
        let gutter = " ".repeat(line.len());
        let excerpt = self.excerpt.replace('\t', " ");
        // Escapes are wider than what they stand for, so the caret is placed by the text as it is shown.
        let before_caret: String = excerpt.chars().take(self.caret).collect();
        let indent = " ".repeat(printable(&before_caret).chars().count());
        writeln!(f, "{label}: {}", printable(&self.message))?;
        writeln!(f, "{gutter}--> {}", self.position())?;
        writeln!(f, "{line} | {}", printable(&excerpt))?;
        write!(f, "{gutter} | {indent}^")
    }
}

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
    pub(crate) fn io(path: impl Into<PathBuf>) -> impl FnOnce(std::io::Error) -> Self {
        move |error| Self::Io(path.into(), error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Input(errors) => {
                for error in errors {
                    writeln!(f, "{error}\n")?;
                }
                let mistakes = if errors.len() == 1 { "mistake" } else { "mistakes" };
                write!(f, "error: the input has {} {mistakes}", errors.len())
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostics::Source;

    #[test]
    fn invisible_marks_are_escaped_in_the_message_the_path_and_the_source_line() {
        for (mark, escape) in [('\u{61c}', r"\u{61c}"), ('\u{200e}', r"\u{200e}"), ('\u{feff}', r"\u{feff}")] {
            let text = format!("a{mark}: b");
            let sources = Sources(vec![Source::new(format!("x{mark}.yaml").into(), text.clone())]);
            let at_value = Place { offset: text.len() as u32 - 1, ..Place::default() };
            let shown = Diagnostic::new(&sources, at_value, Severity::Error, &format!("no `a{mark}`")).to_string();
            let indent = " ".repeat(escape.len() + 3);
            let expected = format!("error: no `a{escape}`\n --> x{escape}.yaml:1:5\n1 | a{escape}: b\n  | {indent}^");
            assert_eq!(shown, expected);
        }
    }
}
