//! What a comparison finds.

use std::fmt;
use std::path::PathBuf;

use crdc_codegen::diagnostics::{Place, Sources};
use crdc_document::escape::printable;
use crdc_document::yaml;
use crdc_report::{Code, Diagnostic, Severity, position};

/// What a change does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Harm {
    /// An object that was stored is refused.
    Refused,
    /// A value that was stored is dropped.
    Pruned,
    /// A default is added, changed or removed.
    Default,
    /// An update that was allowed is refused.
    Update,
    /// Server-side apply merges a list or a map in another way.
    Ownership,
    /// A CRD, a version or a subresource is gone.
    Removed,
    /// The scope or a name is another.
    Identity,
    /// A program that reads the objects may meet something new.
    Reader,
}

impl Harm {
    pub(super) const ALL: [Self; 8] = [
        Self::Refused,
        Self::Pruned,
        Self::Default,
        Self::Update,
        Self::Ownership,
        Self::Removed,
        Self::Identity,
        Self::Reader,
    ];

    /// As in reports and waivers, such as `refused`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Refused => "refused",
            Self::Pruned => "pruned",
            Self::Default => "default",
            Self::Update => "update",
            Self::Ownership => "ownership",
            Self::Removed => "removed",
            Self::Identity => "identity",
            Self::Reader => "reader",
        }
    }
}

/// How sure it is that something breaks. The levels are in rising order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Nothing breaks, or the finding is let through.
    Note,
    /// Neither a proof that the change is safe nor an example was found.
    Possible,
    /// It follows from the CRDs, or an example shows it.
    Certain,
}

impl Level {
    /// `note`, `possible` or `certain`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Note => "note",
            Self::Possible => "possible",
            Self::Certain => "certain",
        }
    }
}

/// Who is hurt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Victim {
    /// Whoever creates an object as before.
    NewObjects,
    /// Objects that are in a cluster already, in spite of ratcheting.
    StoredObjects,
    /// Programs that read the objects.
    Readers,
}

impl Victim {
    /// `new-objects`, `stored-objects` or `readers`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::NewObjects => "new-objects",
            Self::StoredObjects => "stored-objects",
            Self::Readers => "readers",
        }
    }
}

/// A place in an input file. It displays as `file:line:column`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// By the path that led to it.
    pub file: PathBuf,
    /// From 1.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
    /// The source line, or the part of it around the place.
    pub excerpt: String,
    /// The characters of `excerpt` before the place.
    caret: usize,
}

impl Location {
    pub(super) fn new(sources: &Sources, place: Place) -> Self {
        let found = sources.location(place);
        let file = sources.file_of(place).path.clone();
        Self { file, line: found.line, column: found.column, excerpt: found.excerpt.to_owned(), caret: found.caret }
    }

    /// Puts `diagnostic` here.
    #[doc(hidden)]
    pub fn mark(&self, diagnostic: Diagnostic) -> Diagnostic {
        let Self { file, line, column, excerpt, caret } = self;
        diagnostic.located(file, yaml::Location { line: *line, column: *column, excerpt, caret: *caret })
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&position(&self.file, self.line, self.column))
    }
}

/// One change, or its effect on one replayed object. It displays on one line.
///
/// Its texts quote the input, so escape them for the place where they are shown.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The CRD's name.
    pub crd: String,
    /// Empty if it is about the whole CRD.
    pub version: String,
    /// As overlays write it, such as `spec.rules[*].name`, or `.` for the whole object.
    pub field: String,
    /// What the change does.
    pub harm: Harm,
    /// How sure that is.
    pub level: Level,
    /// What changed, and what comes of it.
    pub message: String,
    /// Who is hurt.
    pub hurts: Vec<Victim>,
    /// In the new CRD; in the old one if there is no new one; or in the replayed object.
    pub location: Location,
    /// The same place in the old CRD.
    pub old_location: Option<Location>,
    /// A whole object, as JSON, that the old CRD stores and the new one refuses or stores differently.
    pub example: Option<String>,
    /// For [`Harm::Update`], the stored object that `example` may no longer replace.
    pub example_before: Option<String>,
    /// What the server says when it refuses `example`.
    pub cause: Option<String>,
    /// The replayed object that it is about, such as `Topic shop/orders`.
    pub object: Option<String>,
    /// Why it is only a note: a waiver's reason, or the allowance that covers it.
    pub waived: Option<String>,
    /// The server is sure to refuse the new CRD, and with it the upgrade of every version.
    pub(super) stops_upgrade: bool,
}

impl Finding {
    /// A certain one, about the whole CRD.
    pub(super) fn new(crd: &str, harm: Harm, location: Location, message: impl Into<String>) -> Self {
        let hurts: &[Victim] = match harm {
            Harm::Refused => &[Victim::NewObjects],
            Harm::Update | Harm::Ownership => &[Victim::StoredObjects],
            Harm::Reader => &[Victim::Readers],
            Harm::Pruned | Harm::Default | Harm::Removed | Harm::Identity => {
                &[Victim::NewObjects, Victim::StoredObjects, Victim::Readers]
            }
        };
        Self {
            crd: crd.to_owned(),
            version: String::new(),
            field: ".".to_owned(),
            harm,
            level: if harm == Harm::Reader { Level::Note } else { Level::Certain },
            message: message.into(),
            hurts: hurts.to_vec(),
            location,
            old_location: None,
            example: None,
            example_before: None,
            cause: None,
            object: None,
            waived: None,
            stops_upgrade: false,
        }
    }

    /// The same, in the form that the other commands report.
    pub fn diagnostic(&self) -> Diagnostic {
        let mut message = format!("{}: {}", self.subject(), self.message);
        if let Some(reason) = &self.waived {
            message.extend(["; waived: ", reason]);
        } else if let Some(example) = &self.example {
            message.extend(["; example: ", example]);
        }
        let severity = match self.level {
            Level::Certain => Severity::Error,
            Level::Possible => Severity::Warning,
            Level::Note => Severity::Note,
        };
        self.location.mark(Diagnostic::new(severity, Code::Definition(self.harm.as_str()), "", &message))
    }

    /// What it is about: the CRD or the object, and then the version and the field, if it has them.
    fn subject(&self) -> String {
        let parts = [self.object.as_ref().unwrap_or(&self.crd), &self.version, &self.field];
        parts.map(String::as_str).into_iter().filter(|part| !matches!(*part, "" | ".")).collect::<Vec<_>>().join(" ")
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let statement = printable(&format!("{}: {}", self.subject(), self.message));
        write!(f, "{}: {} [{}]: {statement}", self.location, self.level.as_str(), self.harm.as_str())
    }
}
