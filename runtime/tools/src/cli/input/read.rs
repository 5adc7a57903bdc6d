//! Reading one file, up to the limit.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crdc_core::tooling::MAX_BYTES;

use super::discover::{Input, Origin};
use crate::check::source::Source;

/// A file is asked for its size only once it has filled this much.
const SMALL_FILE: usize = 64 << 10;

/// Why a file has no text.
pub(in crate::cli) struct NoText {
    pub message: String,
    /// The system refused, so the content is not to blame.
    pub is_io: bool,
}

impl NoText {
    fn io(error: &io::Error) -> Self {
        Self { message: format!("cannot be read: {error}"), is_io: true }
    }

    fn too_large() -> Self {
        Self { message: format!("the file is larger than the limit of {} MiB", MAX_BYTES >> 20), is_io: false }
    }
}

/// Reuses the memory of `buffer`.
pub(in crate::cli) fn read(input: &Input, mut buffer: Vec<u8>) -> Result<Source, NoText> {
    buffer.clear();
    let fits = match &input.origin {
        Origin::Unlisted(error) => return Err(NoText::io(error)),
        Origin::Built(Err(complaint)) => return Err(NoText { message: complaint.clone(), is_io: false }),
        Origin::Built(Ok(bytes)) | Origin::Piped(bytes) => read_rest(bytes.as_slice(), &mut buffer),
        Origin::Stdin => read_rest(io::stdin().lock(), &mut buffer),
        _ => File::open(&input.path).and_then(|file| read_file(&file, &mut buffer)),
    };
    match fits {
        Ok(true) => decode(buffer),
        Ok(false) => Err(NoText::too_large()),
        Err(error) => Err(NoText::io(&error)),
    }
}

/// Lets an input be read twice that could be read only once.
pub(in crate::cli) fn keep_if_piped(input: &mut Input) {
    let mut bytes = Vec::new();
    let outcome = match input.origin {
        Origin::Stdin => read_rest(io::stdin().lock(), &mut bytes),
        Origin::Named if !input.path.is_file() => File::open(&input.path).and_then(|file| read_rest(file, &mut bytes)),
        _ => return,
    };
    input.origin = outcome.map_or_else(Origin::Unlisted, |_| Origin::Piped(bytes));
}

/// A file that nobody may have named, if it can be read. It is no pipe, which could be read only once.
pub(in crate::cli) fn read_plain_file(path: &Path) -> Option<Source> {
    if !path.is_file() {
        return None;
    }
    read(&Input { path: path.to_owned(), origin: Origin::Found }, Vec::new()).ok()
}

pub(in crate::cli) fn decode(bytes: Vec<u8>) -> Result<Source, NoText> {
    Source::decode(bytes).map_err(|error| NoText { message: error.message, is_io: false })
}

/// Returns whether the file is within the limit.
fn read_file(file: &File, buffer: &mut Vec<u8>) -> io::Result<bool> {
    buffer.reserve(SMALL_FILE);
    if file.take(SMALL_FILE as u64).read_to_end(buffer)? < SMALL_FILE {
        return Ok(true);
    }
    let size = file.metadata()?.len();
    if size > MAX_BYTES as u64 {
        return Ok(false);
    }
    buffer.reserve(size as usize);
    read_rest(file, buffer)
}

fn read_rest(reader: impl Read, buffer: &mut Vec<u8>) -> io::Result<bool> {
    reader.take((MAX_BYTES + 1 - buffer.len()) as u64).read_to_end(buffer)?;
    Ok(buffer.len() <= MAX_BYTES)
}
