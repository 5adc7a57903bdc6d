//! Places in the input, and what there is to say about them.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;
use std::sync::OnceLock;

pub(crate) use crdc_runtime::support::closest;
use crdc_runtime::support::is_unsafe;
use crdc_runtime::support::manifest::{Lines, Location};

use crate::settings::Installing;

/// Who put something into a schema.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Origin {
    #[default]
    Crd,
    Overlay,
    /// Worked out from a vendor's conventions, so a mistake in it is only a gap.
    Dialect,
}

/// A byte of an input file. Places sort in the order of the input.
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

/// An input file.
pub(crate) struct Source {
    pub path: PathBuf,
    pub text: String,
    /// Found on first use, as most files are never pointed into.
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
        let written = self.file_of(start).text.get(start.offset as usize..).unwrap_or_default();
        let found = find_written(written, value, offset).unwrap_or(0);
        Place { offset: start.offset + found as u32, ..start }
    }

    pub fn location(&self, place: Place) -> Location<'_> {
        let source = self.file_of(place);
        source.lines.get_or_init(|| Lines::new(&source.text)).locate(&source.text, place.offset as usize)
    }

    fn locate(&self, place: Place, severity: Severity, message: &str) -> Diagnostic {
        let found = self.location(place);
        Diagnostic {
            file: self.file_of(place).path.clone(),
            line: found.line,
            column: found.column,
            message: message.to_owned(),
            severity,
            excerpt: found.excerpt.to_owned(),
            caret: found.caret,
        }
    }
}

/// Where byte `offset` of `value` is in `written`, which starts with the YAML for it.
fn find_written(written: &str, value: &str, offset: usize) -> Option<usize> {
    /// A character that was written as an escape is not there to find, so the search for each is kept short.
    const LONGEST_SEARCH: usize = 256;
    let opening = match written.chars().next() {
        Some('|' | '>') => written.find('\n').unwrap_or(0),
        Some('"' | '\'') => 1,
        _ => 0,
    };
    // Quoting and folding only add characters and change white space, so the value's others are found in order.
    let mut rest = written[opening..].char_indices();
    let mut found = None;
    for (at, character) in value.char_indices() {
        if at > offset {
            break;
        }
        if !character.is_whitespace() {
            found = rest.by_ref().take(LONGEST_SEARCH).find(|&(_, seen)| seen == character);
        }
    }
    found.map(|(at, _)| opening + at)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Severity {
    Error,
    Warning,
}

/// Who objects to something, and how much.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Gravity {
    /// crdc cannot go on, and no server takes it.
    Mistake,
    /// The server does not install it, though crdc can compile it.
    Refusal,
    /// The server installs it, but crdc cannot compile it.
    Unsupported,
    Warning,
    Lint(&'static str),
    /// What a rule costs.
    Cost,
}

/// Something to say, whose line is not looked up yet.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Finding {
    pub place: Place,
    pub gravity: Gravity,
    pub message: String,
    /// Where the CRD that it concerns starts.
    pub about: Option<Place>,
}

/// Everything found wrong so far.
#[derive(Default)]
pub(crate) struct Report {
    found: Vec<Finding>,
    /// What the dialects could not work out; a build only counts these.
    pub gaps: Vec<(Place, String)>,
    /// The name of each CRD that was checked, by where it starts.
    pub definitions: BTreeMap<Place, String>,
}

impl Report {
    fn add(&mut self, place: Place, gravity: Gravity, message: impl Into<String>) {
        self.found.push(Finding { place, gravity, message: message.into(), about: None });
    }

    /// Stops the build.
    pub fn error(&mut self, place: Place, message: impl Into<String>) {
        self.add(place, Gravity::Mistake, message);
    }

    pub fn refusal(&mut self, place: Place, message: impl Into<String>) {
        self.add(place, Gravity::Refusal, message);
    }

    pub fn unsupported(&mut self, place: Place, message: impl Into<String>) {
        self.add(place, Gravity::Unsupported, message);
    }

    pub fn lint(&mut self, place: Place, name: &'static str, message: impl Into<String>) {
        self.add(place, Gravity::Lint(name), message);
    }

    pub fn cost(&mut self, place: Place, message: impl Into<String>) {
        self.add(place, Gravity::Cost, message);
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
        self.add(place, Gravity::Warning, message);
    }

    pub fn absorb(&mut self, mut other: Report) {
        self.found.append(&mut other.found);
        self.gaps.append(&mut other.gaps);
    }

    /// Takes over what was found in the CRD called `name`, which starts at `start`.
    pub fn absorb_about(&mut self, start: Place, name: &str, mut other: Report) {
        self.definitions.insert(start, name.to_owned());
        for finding in &mut other.found {
            finding.about = Some(start);
        }
        self.absorb(other);
    }

    /// Takes over errors that only the server minds.
    pub fn absorb_as_refusals(&mut self, other: Report) {
        for finding in other.found {
            self.refusal(finding.place, finding.message);
        }
    }

    /// In the order of the input. What is said twice stands once, at its gravest.
    pub fn findings(&mut self) -> &[Finding] {
        self.found
            .sort_by(|a, b| (a.place, &a.message, a.about, a.gravity).cmp(&(b.place, &b.message, b.about, b.gravity)));
        self.found.dedup_by(|a, b| (a.place, &a.message, a.about) == (b.place, &b.message, b.about));
        &self.found
    }

    /// The warnings or, if there is any error, all the errors.
    pub fn conclude(&mut self, sources: &Sources, installing: Installing) -> Result<Vec<Diagnostic>, Error> {
        let mut errors = Vec::new();
        let mut warnings = Vec::new();
        for Finding { place, gravity, message, .. } in self.findings() {
            let located = |severity, message: &str| sources.locate(*place, severity, message);
            match (gravity, installing) {
                (Gravity::Cost, _) | (Gravity::Refusal, Installing::Assumed) => {}
                (Gravity::Refusal, Installing::Hoped) => {
                    warnings.push(located(Severity::Warning, &format!("this CRD will not install: {message}")));
                }
                (Gravity::Mistake | Gravity::Refusal | Gravity::Unsupported, _) => {
                    errors.push(located(Severity::Error, message));
                }
                (Gravity::Warning | Gravity::Lint(_), _) => warnings.push(located(Severity::Warning, message)),
            }
        }
        // An overlay's mistake is found in each CRD that it applies to.
        errors.dedup();
        warnings.dedup();
        if errors.is_empty() { Ok(warnings) } else { Err(Error::Input(errors)) }
    }
}

/// "; did you mean `x`?", if one of `known` is close to `written`.
pub(crate) fn suggestion<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    match closest(written, known) {
        Some(name) => format!("; did you mean `{name}`?"),
        None => String::new(),
    }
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
    pub(crate) fn position(&self) -> String {
        format!("{}:{}:{}", printable(&self.file.to_string_lossy()), self.line, self.column)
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

/// Escapes what would move a terminal's cursor, end a comment or reorder the text around it.
pub(crate) fn printable(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for character in text.chars() {
        if is_unsafe(character) {
            out.extend(character.escape_default());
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
                    write!(f, "\n  {}", path.display())?;
                }
                Ok(())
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

#[cfg(test)]
mod tests {
    use super::*;

    fn one_file(path: &str, text: &str) -> Sources {
        Sources(vec![Source::new(path.into(), text.to_owned())])
    }

    #[test]
    fn invisible_marks_are_escaped_in_the_message_the_path_and_the_source_line() {
        for (mark, escape) in [('\u{61c}', r"\u{61c}"), ('\u{200e}', r"\u{200e}"), ('\u{feff}', r"\u{feff}")] {
            let text = format!("a{mark}: b");
            let sources = one_file(&format!("x{mark}.yaml"), &text);
            let at_value = Place { offset: text.len() as u32 - 1, ..Place::default() };
            let shown = sources.locate(at_value, Severity::Error, &format!("no `a{mark}`")).to_string();
            let indent = " ".repeat(escape.len() + 3);
            let expected = format!("error: no `a{escape}`\n --> x{escape}.yaml:1:5\n1 | a{escape}: b\n  | {indent}^");
            assert_eq!(shown, expected);
        }
    }

    #[test]
    fn only_error_or_gap_spares_what_a_dialect_wrote() {
        let sources = one_file("x.yaml", "a: b");
        let derived = Place::default().derived();
        let mut report = Report::default();
        report.error_or_gap(derived, "spared");
        assert!(report.conclude(&sources, Installing::Hoped).unwrap().is_empty());
        assert_eq!(report.gaps, [(derived, "spared".to_owned())]);

        report.error(derived, "always");
        report.error_or_gap(Place::default(), "the user's");
        let Err(Error::Input(errors)) = report.conclude(&sources, Installing::Hoped) else { panic!("no errors") };
        let messages: Vec<&str> = errors.iter().map(|error| error.message.as_str()).collect();
        assert_eq!(messages, ["the user's", "always"]);
    }
}
