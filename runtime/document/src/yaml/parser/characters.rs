//! The characters that YAML allows.

use super::{Result, fail};

/// Refuses the first forbidden character from `start` on. Afterwards a zero byte can stand for the end.
pub(super) fn check(source: &str, start: usize) -> Result<()> {
    const BLOCK: usize = 64;
    let is_unusual = |byte: u8| (byte.wrapping_sub(b' ') > b'~' - b' ') & (byte != b'\n') & (byte != b'\r');
    for (index, block) in source.as_bytes()[start..].chunks(BLOCK).enumerate() {
        // Without branches, so that it compiles to vector instructions.
        if !block.iter().fold(false, |found, &byte| found | is_unusual(byte)) {
            continue;
        }
        let from = source.floor_char_boundary(start + index * BLOCK);
        let to = source.ceil_char_boundary(start + (index + 1) * BLOCK);
        if let Some((at, character)) = source[from..to].char_indices().find(|found| is_forbidden(found.1)) {
            let code = character as u32;
            let message = format!("U+{code:04X} is not allowed in YAML; in double quotes, write `\\u{code:04X}`");
            return fail(from + at, message);
        }
    }
    Ok(())
}

fn is_forbidden(character: char) -> bool {
    match character {
        '\t' | '\n' | '\r' | '\u{85}' => false,
        '\u{FFFE}' | '\u{FFFF}' => true,
        _ => character.is_control(),
    }
}
