//! The likely cause of a syntax error, where the parser can only say what it expected.

use crate::SyntaxError;
use crate::yaml::FalseSpace;

/// The error with its likely cause, and at the place of that cause.
pub(super) fn with_hint(source: &str, failure: SyntaxError) -> SyntaxError {
    let (before, after) = source.split_at_checked(failure.offset).unwrap_or((source, ""));
    let start = line_start(before);
    let end = before.len() + after.find('\n').unwrap_or(after.len());
    let message = &failure.message;
    if source[start..end].contains("{{") {
        let hint = "`{{ ... }}` looks like a Helm template: render it first, or quote it";
        return SyntaxError::new(failure.offset, format!("{message}; {hint}"));
    }
    // A line that a false space has made into text runs on into the next, and only that one fails.
    let previous = line_start(source[..start].trim_ascii_end());
    for from in [start, previous] {
        if let Some(space) = FalseSpace::find(&source[from..end]) {
            return SyntaxError::new(from + space.offset, format!("{message}; {space}"));
        }
    }
    failure
}

/// If false spaces have made a whole manifest one string, which would pass for some other tool's file.
pub(super) fn manifest_as_text(source: &str) -> Option<SyntaxError> {
    const KEY: &str = "apiVersion:";
    let from = source.find(KEY)? + KEY.len();
    let space = FalseSpace::find(&source[from..]).filter(|space| space.offset == 0)?;
    Some(SyntaxError::new(from, format!("this document is one string, and no object; {space}")))
}

fn line_start(text: &str) -> usize {
    text.rfind('\n').map_or(0, |at| at + 1)
}
