//! A file's bytes into text.

use crate::SyntaxError;
use crate::go::text::replace_each_broken_byte;

/// How far into a file a zero byte marks it as something other than text.
const SNIFFED_BYTES: usize = 512;

/// Reads UTF-8, or UTF-16 with a byte order mark. As in kubectl, the mark is dropped and broken characters
/// become U+FFFD, except in YAML with a UTF-8 mark, where they are an error. An error's offset counts `bytes`.
pub fn decode(mut bytes: Vec<u8>) -> Result<String, SyntaxError> {
    let text = match bytes.as_slice() {
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => {
            return Err(SyntaxError::new(0, "the file is UTF-32, which kubectl cannot read; save it as UTF-8"));
        }
        [0xFF, 0xFE, units @ ..] => from_utf16(units, u16::from_le_bytes),
        [0xFE, 0xFF, units @ ..] => from_utf16(units, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, rest @ ..] => match str::from_utf8(rest) {
            Ok(_) => {
                bytes.drain(..3);
                from_utf8(bytes)
            }
            Err(_) if rest.trim_ascii_start().starts_with(b"{") => replace_each_broken_byte(rest),
            Err(broken) => {
                return Err(SyntaxError::new(
                    3 + broken.valid_up_to(),
                    "invalid UTF-8 in a file that is marked as UTF-8",
                ));
            }
        },
        [0, 1..=0x7F, 0, 1..=0x7F, ..] | [1..=0x7F, 0, 1..=0x7F, 0, ..] => {
            return Err(SyntaxError::new(0, "the file looks like UTF-16 without a byte order mark; save it as UTF-8"));
        }
        _ => from_utf8(bytes),
    };
    if text.as_bytes()[..text.len().min(SNIFFED_BYTES)].contains(&0) {
        return Err(SyntaxError::new(0, "the file holds binary data, not YAML or JSON"));
    }
    Ok(text)
}

fn from_utf8(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|broken| String::from_utf8_lossy(broken.as_bytes()).into_owned())
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let (pairs, odd) = bytes.as_chunks();
    let characters = char::decode_utf16(pairs.iter().copied().map(unit)).map(Result::ok);
    characters.chain(odd.iter().map(|_| None)).map(|known| known.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}
