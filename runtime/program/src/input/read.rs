//! The text of one input.

use std::io::{self, ErrorKind};
use std::path::Path;

use crdc_document::files::{self, SourceFile};
use crdc_document::{Document, Id, yaml};

use super::discover::{Input, Origin};

/// Why a file has no text.
pub(crate) struct NoText {
    pub message: String,
    /// The system refused, so the content is not to blame.
    pub is_io: bool,
}

impl NoText {
    fn of(error: &io::Error) -> Self {
        match error.kind() {
            ErrorKind::FileTooLarge => Self { message: error.to_string(), is_io: false },
            _ => Self { message: format!("cannot be read: {error}"), is_io: true },
        }
    }
}

/// Reuses the memory of `buffer`.
pub(crate) fn read(input: &Input, mut buffer: Vec<u8>) -> Result<SourceFile, NoText> {
    buffer.clear();
    let outcome = match &input.origin {
        Origin::Unlisted(error) => return Err(NoText::of(error)),
        Origin::Built(Err(complaint)) => return Err(NoText { message: complaint.clone(), is_io: false }),
        Origin::Built(Ok(bytes)) | Origin::Piped(bytes) => files::read_stream(bytes.as_slice(), &mut buffer),
        Origin::Stdin => files::read_stream(io::stdin().lock(), &mut buffer),
        _ if let Some(bytes) = &input.kept => files::read_stream(bytes.as_slice(), &mut buffer),
        _ => files::read(&input.path, &mut buffer),
    };
    outcome.map_err(|error| NoText::of(&error))?;
    decode(input, buffer)
}

/// Lets an input be read twice that could be read only once.
pub(crate) fn keep_if_piped(input: &mut Input) {
    let mut bytes = Vec::new();
    let outcome = match input.origin {
        Origin::Stdin => files::read_stream(io::stdin().lock(), &mut bytes),
        Origin::Named if !input.path.is_file() => files::read(&input.path, &mut bytes),
        _ => return,
    };
    input.origin = outcome.map_or_else(Origin::Unlisted, |()| Origin::Piped(bytes));
}

/// A file that nobody may have named, if it can be read. It is no pipe, which could be read only once.
pub(crate) fn read_plain_file(path: &Path) -> Option<SourceFile> {
    if !path.is_file() {
        return None;
    }
    read(&Input::new(path.to_owned(), Origin::Found), Vec::new()).ok()
}

/// The first document of a file that parses and is not empty.
pub(crate) fn first_document(doc: &mut Document, source: &SourceFile) -> Option<Id> {
    yaml::split(&source.text).iter().find_map(|part| yaml::parse(doc, &source.text, part).ok()?.root)
}

pub(crate) fn decode(input: &Input, bytes: Vec<u8>) -> Result<SourceFile, NoText> {
    SourceFile::decode(input.name(), bytes).map_err(|error| NoText { message: error.message, is_io: false })
}
