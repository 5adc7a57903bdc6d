//! Byte offsets into lines and columns.

use crate::yaml::secrets::SecretStretches;

/// The bytes between two checkpoints, and so the most that one look-up counts.
const STRIDE: usize = 512;
/// The most characters of an excerpt.
const WINDOW: usize = 160;

/// The excerpt from a document that holds a Secret.
pub const WITHHELD: &str = "(this line is not shown, since it may hold a Secret's value)";

/// An index of one text's lines.
#[derive(Clone, Debug)]
pub struct Lines {
    checkpoints: Vec<Position>,
    secrets: SecretStretches,
}

/// A place in a text, for people.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location<'t> {
    /// From 1.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
    /// The line without its ending; of a long line, the part around the place. [`WITHHELD`] in a Secret.
    pub excerpt: &'t str,
    /// The characters of `excerpt` before the place.
    pub caret: usize,
}

/// Counted from zero.
#[derive(Clone, Copy, Debug, Default)]
struct Position {
    line: usize,
    column: usize,
}

impl Position {
    fn after(self, bytes: &[u8]) -> Self {
        let characters = |bytes: &[u8]| bytes.iter().filter(|&&byte| byte & 0xC0 != 0x80).count();
        match bytes.iter().rposition(|&byte| byte == b'\n') {
            Some(last) => Self {
                line: self.line + bytes.iter().filter(|&&byte| byte == b'\n').count(),
                column: characters(&bytes[last + 1..]),
            },
            None => Self { line: self.line, column: self.column + characters(bytes) },
        }
    }
}

impl Lines {
    /// Indexes `text`.
    pub fn new(text: &str) -> Self {
        let mut position = Position::default();
        let mut checkpoints = vec![position];
        checkpoints.extend(text.as_bytes().chunks_exact(STRIDE).map(|chunk| {
            position = position.after(chunk);
            position
        }));
        Self { checkpoints, secrets: SecretStretches::of(text) }
    }

    /// Finds `offset` in the text that was indexed. An offset past the end means the end.
    pub fn locate<'t>(&self, text: &'t str, offset: usize) -> Location<'t> {
        let offset = text.floor_char_boundary(offset);
        let checkpoint = self.checkpoints.get(offset / STRIDE).copied().unwrap_or_default();
        let Position { line, column } = checkpoint.after(&text.as_bytes()[offset - offset % STRIDE..offset]);

        let (before, after) = text.split_at(offset);
        let ahead = || after.chars().take_while(|&character| character != '\n');
        let caret = column.min(WINDOW - ahead().take(WINDOW / 2).count());
        let start = offset - before.chars().rev().take(caret).map(char::len_utf8).sum::<usize>();
        let end = offset + ahead().take(WINDOW - caret).map(char::len_utf8).sum::<usize>();
        if self.secrets.overlap(text, start..end) {
            return Location { line: line + 1, column: column + 1, excerpt: WITHHELD, caret: 0 };
        }
        let excerpt = text[start..end].trim_end_matches('\r');
        Location { line: line + 1, column: column + 1, excerpt, caret: caret.min(excerpt.chars().count()) }
    }
}
