//! The files that the compiler and the manifest checker are given: finding them, and reading them.

mod search;
mod source;

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

pub use search::{Found, Searched, is_manifest_name, search};
pub use source::SourceFile;

use crate::MAX_BYTES;

/// A file is asked for its size only once it has filled this much.
const SMALL_FILE: usize = 64 << 10;

/// Appends a file to `buffer`. One that is larger than [`MAX_BYTES`] is refused unread.
pub fn read(path: &Path, buffer: &mut Vec<u8>) -> io::Result<()> {
    let file = File::open(path)?;
    buffer.reserve(SMALL_FILE);
    if (&file).take(SMALL_FILE as u64).read_to_end(buffer)? < SMALL_FILE {
        return Ok(());
    }
    let size = file.metadata()?.len();
    if size > MAX_BYTES as u64 {
        return Err(too_large());
    }
    buffer.reserve(size as usize);
    read_stream(file, buffer)
}

/// The same, for input whose size is not known.
pub fn read_stream(reader: impl Read, buffer: &mut Vec<u8>) -> io::Result<()> {
    reader.take((MAX_BYTES + 1 - buffer.len()) as u64).read_to_end(buffer)?;
    if buffer.len() > MAX_BYTES { Err(too_large()) } else { Ok(()) }
}

fn too_large() -> io::Error {
    io::Error::new(ErrorKind::FileTooLarge, format!("the file is larger than the limit of {} MiB", MAX_BYTES >> 20))
}

/// The files that `inputs` name or hold, each once however many links lead to it. An error comes with its path.
pub fn distinct(inputs: &[PathBuf]) -> Result<Vec<PathBuf>, (PathBuf, io::Error)> {
    let mut seen = HashSet::new();
    let mut files = Vec::new();
    for (path, found) in search(inputs) {
        match found {
            Found::Named | Found::InFolder => {
                if seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())) {
                    files.push(path);
                }
            }
            Found::Detour => {}
            Found::Unlisted(error) => return Err((path, error)),
        }
    }
    Ok(files)
}
