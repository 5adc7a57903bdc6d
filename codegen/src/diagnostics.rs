//! Places in the input, and what there is to say about them.

use std::fmt::{self, Write};
use std::path::PathBuf;
use std::sync::OnceLock;

pub(crate) use crdc_runtime::support::closest;
use crdc_runtime::support::is_unsafe;
use crdc_runtime::support::manifest::Lines;

/// Who put something into a schema.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Origin {
    #[default]
    Crd,
    Overlay,
    /// Worked out from a vendor's conventions, so a mistake in it is only a warning.
    Dialect,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place {
    pub file: u32,
    pub offset: u32,
    pub origin: Origin,
}

impl Place {
    /// For what a dialect works out from the text at this place.
    pub fn derived(self) -> Self {
        Self { origin: Origin::Dialect, ..self }
    }
}

pub(crate) struct Source {
    pub path: PathBuf,
    pub text: String,
    lines: OnceLock<Lines>,
}

/// The input files, indexed by [`Place::file`].
#[derive(Default)]
pub(crate) struct Sources(pub Vec<Source>);

impl Source {
    pub fn new(path: PathBuf, text: String) -> Self {
        Self { path, text, lines: OnceLock::new() }
    }
}

impl Sources {
    pub fn file_of(&self, place: Place) -> &Source {
        &self.0[place.file as usize]
    }

    /// `file:line:column`.
    pub fn describe(&self, place: Place) -> String {
        self.locate(place, Severity::Error, "").position()
    }

    /// The place of byte `offset` of the string `value`, which was written at `start` in some YAML style.
    pub fn inside(&self, start: Place, value: &str, offset: usize) -> Place {
        let written = self.0[start.file as usize].text.get(start.offset as usize..).unwrap_or_default();
        let skipped = match written.chars().next() {
            Some('|' | '>') => written.find('\n').unwrap_or(0),
            Some('"' | '\'') => 1,
            _ => 0,
        };
        // Quoting and folding only add characters, so the value's are found in order.
        let mut rest = written.char_indices().skip_while(|&(at, _)| at < skipped);
        let wanted = value.char_indices().filter(|&(at, character)| at <= offset && !character.is_whitespace());
        let found = wanted.map(|(_, character)| rest.by_ref().take(256).find(|&(_, seen)| seen == character)).last();
        Place { offset: start.offset + found.flatten().map_or(0, |(at, _)| at as u32), ..start }
    }

    fn locate(&self, place: Place, severity: Severity, message: &str) -> Diagnostic {
        let source = &self.0[place.file as usize];
        let found = source.lines.get_or_init(|| Lines::new(&source.text)).locate(&source.text, place.offset as usize);
        Diagnostic {
            file: source.path.clone(),
            line: found.line,
            column: found.column,
            message: message.to_owned(),
            severity,
            excerpt: found.excerpt.to_owned(),
            caret: found.caret,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Severity {
    Error,
    Warning,
}

/// Everything found wrong so far.
#[derive(Default)]
pub(crate) struct Report {
    found: Vec<(Place, Severity, String)>,
    /// What the dialects could not work out; a build only counts these.
    pub gaps: Vec<(Place, String)>,
}

impl Report {
    /// Stops the build.
    pub fn error(&mut self, place: Place, message: impl Into<String>) {
        self.found.push((place, Severity::Error, message.into()));
    }

    /// Records something that a dialect could not work out. The build goes on without it.
    pub fn gap(&mut self, place: Place, message: impl Into<String>) {
        self.gaps.push((place, message.into()));
    }

    /// For a mistake in something that a dialect may have written. That one is only a gap, as the user did not make it.
    pub fn error_or_gap(&mut self, place: Place, message: impl Into<String>) {
        match place.origin {
            Origin::Crd | Origin::Overlay => self.error(place, message),
            Origin::Dialect => self.gap(place, message),
        }
    }

    /// Forgets the gaps at `place`, once an overlay has replaced what the dialect wrote there.
    pub fn settle_gaps(&mut self, place: Place) {
        self.gaps.retain(|(at, _)| *at != place);
    }

    pub fn warning(&mut self, place: Place, message: impl Into<String>) {
        self.found.push((place, Severity::Warning, message.into()));
    }

    pub fn absorb(&mut self, mut other: Report) {
        self.found.append(&mut other.found);
        self.gaps.append(&mut other.gaps);
    }

    /// The warnings or, if there is any error, all the errors; in the order of the input.
    pub fn conclude(&mut self, sources: &Sources) -> Result<Vec<Diagnostic>, Error> {
        self.found.sort();
        self.found.dedup();
        let located = self.found.iter().map(|(place, severity, message)| sources.locate(*place, *severity, message));
        let (errors, warnings): (Vec<_>, Vec<_>) = located.partition(|found| found.severity == Severity::Error);
        if errors.is_empty() { Ok(warnings) } else { Err(Error::Input(errors)) }
    }
}

/// "; did you mean `x`?", if one of `known` is close to `written`.
pub(crate) fn suggestion<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    closest(written, known).map(|name| format!("; did you mean `{name}`?")).unwrap_or_default()
}

/// A mistake in the input, or a warning about it. It prints with its source line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    pub file: PathBuf,
    /// From 1.
    pub line: usize,
    /// In characters, from 1.
    pub column: usize,
    pub message: String,
    severity: Severity,
    excerpt: String,
    caret: usize,
}

impl Diagnostic {
    pub(crate) fn position(&self) -> String {
        format!("{}:{}:{}", printable(&self.file.to_string_lossy()), self.line, self.column)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let label = if self.severity == Severity::Error { "error" } else { "warning" };
        let (line, gutter) = (self.line, " ".repeat(self.line.to_string().len()));
        let shown = |text: &str| printable(&text.replace('\t', " "));
        let indent = shown(&self.excerpt.chars().take(self.caret).collect::<String>()).chars().count();
        writeln!(f, "{label}: {}", printable(&self.message))?;
        writeln!(f, "{gutter}--> {}", self.position())?;
        writeln!(f, "{line} | {}", shown(&self.excerpt))?;
        write!(f, "{gutter} | {:indent$}^", "")
    }
}

/// Escapes what would move a terminal's cursor, end a comment or reorder the text around it.
pub(crate) fn printable(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for character in text.chars() {
        if is_unsafe(character) {
            let _ = write!(out, "{}", character.escape_default());
        } else {
            out.push(character);
        }
    }
    out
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
                errors.iter().try_for_each(|error| writeln!(f, "{error}\n"))?;
                write!(f, "error: the input has {} mistake{}", errors.len(), if errors.len() == 1 { "" } else { "s" })
            }
            Self::NoCrds => f.write_str(
                "error: no CustomResourceDefinition in the inputs (folders are searched for .yaml, .yml and .json)",
            ),
            Self::Stale(paths) => {
                f.write_str("error: the generated code is stale:")?;
                paths.iter().try_for_each(|path| write!(f, "\n  {}", path.display()))
            }
            Self::Usage(message) => write!(f, "error: {message}"),
            Self::Io(path, error) => write!(f, "error: {}: {error}", path.display()),
        }
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for Error {}
