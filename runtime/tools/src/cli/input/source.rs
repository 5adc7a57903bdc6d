//! One file's text.

use std::fs::File;
use std::io::{self, Read};
use std::sync::OnceLock;

use crdc_core::tooling::MAX_BYTES;
use crdc_yaml::{Lines, Location};

use super::{Input, Origin};

/// A file is asked for its size only once it has filled this much.
const SMALL_FILE: usize = 64 << 10;

pub(in crate::cli) struct Source {
    pub text: String,
    lines: OnceLock<Lines>,
    mentions_api_version: OnceLock<bool>,
}

/// Why a file has no text.
pub(in crate::cli) struct Failure {
    pub message: String,
    pub is_io: bool,
}

impl Failure {
    fn io(error: &io::Error) -> Self {
        Self { message: format!("cannot be read: {error}"), is_io: true }
    }

    fn too_large() -> Self {
        Self { message: format!("the file is larger than the limit of {} MiB", MAX_BYTES >> 20), is_io: false }
    }
}

impl Source {
    /// Reuses the memory of `buffer`.
    pub fn read(input: &Input, mut buffer: Vec<u8>) -> Result<Self, Failure> {
        buffer.clear();
        let fits = match &input.origin {
            Origin::Unlisted(error) => return Err(Failure::io(error)),
            Origin::Stdin => read_rest(io::stdin().lock(), &mut buffer),
            _ => File::open(&input.path).and_then(|file| read_file(&file, &mut buffer)),
        };
        if fits.map_err(|error| Failure::io(&error))? { Self::decode(buffer) } else { Err(Failure::too_large()) }
    }

    pub fn decode(bytes: Vec<u8>) -> Result<Self, Failure> {
        let text = crdc_yaml::decode(bytes).map_err(|error| Failure { message: error.message, is_io: false })?;
        Ok(Self { text, lines: OnceLock::new(), mentions_api_version: OnceLock::new() })
    }

    pub fn locate(&self, offset: usize) -> Location<'_> {
        self.lines.get_or_init(|| Lines::new(&self.text)).locate(&self.text, offset)
    }

    /// Whether a file that does not parse is some other tool's, such as JSON with comments, that a folder happens to hold.
    pub fn is_foreign(&self, input: &Input) -> bool {
        matches!(input.origin, Origin::Found)
            && !self.mentions_api_version.get_or_init(|| self.text.contains("apiVersion"))
    }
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
