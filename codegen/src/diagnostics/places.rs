//! The input files, and places in them.

use crdc_document::files::SourceFile;
use crdc_document::yaml::Location;
use crdc_report::position;

/// Who put something into a schema.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    #[default]
    Crd,
    Overlay,
    /// Worked out from a vendor's conventions, so a mistake in it is only a gap.
    Dialect,
}

/// A byte of an input file. Places sort in the order of the input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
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

/// The input files, indexed by [`Place::file`].
#[derive(Default)]
pub struct Sources(pub Vec<SourceFile>);

impl Sources {
    pub fn file_of(&self, place: Place) -> &SourceFile {
        &self.0[place.file as usize]
    }

    /// `file:line:column`.
    pub fn describe(&self, place: Place) -> String {
        let found = self.location(place);
        position(&self.file_of(place).path, found.line, found.column)
    }

    /// The place of byte `offset` of the string `value`, which was written at `start` in some YAML style.
    pub fn inside(&self, start: Place, value: &str, offset: usize) -> Place {
        let written = self.file_of(start).text.get(start.offset as usize..).unwrap_or_default();
        let found = find_written(written, value, offset).unwrap_or(0);
        Place { offset: start.offset + found as u32, ..start }
    }

    pub fn location(&self, place: Place) -> Location<'_> {
        self.file_of(place).locate(place.offset as usize)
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
