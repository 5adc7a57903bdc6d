//! A file into its documents. kubectl does this by lines, before any YAML parser sees the text.

use std::ops::Range;

use crate::{Document, Limit};

/// How far kubectl looks for the `{` that announces JSON.
const SNIFFED_BYTES: usize = 4096;
/// Once this many JSON values have been read, kubectl no longer falls back to YAML.
const VALUES_THAT_PROVE_JSON: usize = 2;

/// One document of a file.
#[derive(Clone, Debug)]
pub struct Part {
    /// Its bytes in the file's text.
    pub range: Range<usize>,
    pub(super) format: Format,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Format {
    Yaml,
    Json,
    JsonOrYaml,
    BadSeparator,
}

/// Cuts `text` at `---` lines or, if it starts with `{`, after each JSON value.
pub fn split(text: &str) -> Vec<Part> {
    let mut parts = Vec::new();
    if text[..text.floor_char_boundary(SNIFFED_BYTES)].trim_start().starts_with('{') {
        split_json(text, &mut parts);
    } else {
        split_yaml(text, 0, Format::Yaml, &mut parts);
    }
    parts
}

/// `format` is that of the first part.
fn split_yaml(text: &str, mut start: usize, mut format: Format, parts: &mut Vec<Part>) {
    let mut from = start;
    while let Some(line) = next_separator(text.as_bytes(), from) {
        from = text[line..].find('\n').map_or(text.len(), |len| line + len + 1);
        let rest = text[line + 3..from].trim_start();
        let is_bad = !rest.is_empty() && !rest.starts_with('#');
        if line > start {
            parts.push(Part { range: start..line, format });
        }
        if is_bad {
            parts.push(Part { range: line..from, format: Format::BadSeparator });
        }
        // A separator with nothing before it stays in its document, where `---#` is not a marker.
        if is_bad || line > start {
            start = from;
        }
        format = Format::Yaml;
    }
    if start < text.len() {
        parts.push(Part { range: start..text.len(), format });
    }
}

/// The first line that starts with `---`, from the line that starts at `from`.
fn next_separator(bytes: &[u8], mut from: usize) -> Option<usize> {
    const BLOCK: usize = 32;
    if bytes[from..].starts_with(b"---") {
        return Some(from);
    }
    loop {
        // Without branches inside a block, so that it compiles to vector instructions.
        while let Some(block) = bytes[from..].first_chunk::<{ BLOCK + 2 }>()
            && !(0..BLOCK).fold(false, |found, at| found | (block[at] == b'\n') & (block[at + 2] == b'-'))
        {
            from += BLOCK;
        }
        if let Some(at) = bytes[from..].windows(4).take(BLOCK).position(|window| window == b"\n---") {
            return Some(from + at + 1);
        }
        from += BLOCK;
        if from >= bytes.len() {
            return None;
        }
    }
}

fn split_json(text: &str, parts: &mut Vec<Part>) {
    let skip_space = |from: usize| text.len() - text[from..].trim_start_matches([' ', '\t', '\r', '\n']).len();
    let mut end = 0;
    loop {
        let start = skip_space(end);
        if start == text.len() {
            return;
        }
        let rest = &text[start..];
        let may_be_yaml = parts.len() < VALUES_THAT_PROVE_JSON;
        let len = match bracketed_len(rest.as_bytes()) {
            Some(len) if !may_be_yaml => Some(len),
            // The last value is one part in either format, so the choice can wait until it is parsed.
            Some(len) if skip_space(start + len) == text.len() => None,
            _ => checked_len(rest),
        };
        if len.is_none()
            && may_be_yaml
            && let Some(from) = yaml_start(text, end)
        {
            return split_yaml(text, from, Format::JsonOrYaml, parts);
        }
        end = len.map_or(text.len(), |len| start + len);
        parts.push(Part { range: start..end, format: Format::Json });
    }
}

/// Where kubectl resumes as YAML after the JSON that ends at `end`. It needs four bytes to look at.
fn yaml_start(text: &str, end: usize) -> Option<usize> {
    let rest = text[end..].trim_start_matches(|character: char| character != '\n' && character.is_whitespace());
    if rest.len() < 4 {
        return None;
    }
    Some(text.len() - rest.strip_prefix('\n').unwrap_or(rest).len())
}

/// The length of the list or object that `bytes` starts with, supposing that it is valid JSON.
fn bracketed_len(bytes: &[u8]) -> Option<usize> {
    let mut at = 0;
    let mut depth = 0usize;
    loop {
        match bytes.get(at)? {
            b'{' | b'[' => depth += 1,
            _ if depth == 0 => return None,
            b'}' | b']' if depth == 1 => return Some(at + 1),
            b'}' | b']' => depth -= 1,
            b'"' => loop {
                at += 1 + bytes.get(at + 1..)?.iter().position(|byte| matches!(byte, b'"' | b'\\'))?;
                if bytes[at] == b'"' {
                    break;
                }
                at += 1;
            },
            _ => {}
        }
        at += 1;
    }
}

/// The length of the JSON value that `text` starts with, if there is one.
fn checked_len(text: &str) -> Option<usize> {
    match Document::json_len(text) {
        Ok(len) => Some(len),
        // kubectl finds a number too large only after it has settled on JSON.
        Err(error) if error.limit == Some(Limit::Number) => bracketed_len(text.as_bytes()),
        Err(_) => None,
    }
}
