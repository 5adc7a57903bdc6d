//! Block-style YAML that reads the same under YAML 1.1 and 1.2.

use std::fmt::Write;

use crate::tree::{Entry, Tree, Value};

/// Readers give up on a key without `?` after 1,024 characters.
const LONGEST_SIMPLE_KEY: usize = 1000;
/// Past this, a block reads better than quotes.
const LONGEST_QUOTED: usize = 80;

pub(super) fn stream<'a>(documents: impl Iterator<Item = &'a Tree>) -> String {
    let mut out = String::new();
    for document in documents {
        out.push_str("---\n");
        entries(&mut out, document.entries(), 0);
    }
    out
}

/// The first line is already indented.
fn entries(out: &mut String, entries: &[Entry], indent: usize) {
    for (position, entry) in entries.iter().enumerate() {
        pad(out, if position == 0 { 0 } else { indent });
        let key = if is_plain(&entry.key) { entry.key.clone() } else { quoted(&entry.key) };
        let _ = match key.len() {
            ..=LONGEST_SIMPLE_KEY => write!(out, "{key}:"),
            _ => write!(out, "? {key}\n{:indent$}:", ""),
        };
        let below = if entry.value.items().is_empty() { indent + 2 } else { indent };
        if entry.value.items().is_empty() && entry.value.entries().is_empty() {
            out.push(' ');
        } else {
            out.push('\n');
            pad(out, below);
        }
        value(out, &entry.value, below);
    }
}

fn value(out: &mut String, tree: &Tree, indent: usize) {
    match &tree.value {
        Value::Map(members) if !members.is_empty() => return entries(out, members, indent),
        Value::List(items) if !items.is_empty() => {
            for (position, item) in items.iter().enumerate() {
                pad(out, if position == 0 { 0 } else { indent });
                out.push_str("- ");
                value(out, item, indent + 2);
            }
            return;
        }
        Value::String(text) if is_plain(text) => out.push_str(text),
        Value::String(text) if suits_block(text) => block(out, text, indent),
        Value::String(text) => out.push_str(&quoted(text)),
        Value::Float(number) => out.push_str(&float(*number)),
        _ => out.push_str(&tree.to_json()),
    }
    out.push('\n');
}

fn pad(out: &mut String, width: usize) {
    out.extend(std::iter::repeat_n(' ', width));
}

/// What YAML forbids or takes for a line break, and what would disturb a terminal.
fn needs_escape(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        || matches!(character, '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// Every number, date and indicator starts with something other than a letter, which leaves a few words.
fn is_plain(text: &str) -> bool {
    const WORDS: [&str; 9] = ["y", "n", "yes", "no", "on", "off", "true", "false", "null"];
    text.starts_with(|first: char| first.is_ascii_alphabetic())
        && !text.ends_with(|last: char| last == ':' || last.is_whitespace())
        && !text.contains(": ")
        && !text.contains(" #")
        && !text.contains(needs_escape)
        && !WORDS.iter().any(|word| word.eq_ignore_ascii_case(text))
}

fn suits_block(text: &str) -> bool {
    let body = text.strip_suffix('\n').unwrap_or(text);
    (text.contains('\n') || text.len() > LONGEST_QUOTED)
        && body.starts_with(|first: char| !first.is_whitespace())
        && !body.ends_with('\n')
        && body.split('\n').all(|line| !line.contains(needs_escape) && !line.ends_with(' '))
}

fn block(out: &mut String, text: &str, indent: usize) {
    out.push_str(if text.ends_with('\n') { "|" } else { "|-" });
    for line in text.lines() {
        out.push('\n');
        pad(out, if line.is_empty() { 0 } else { indent });
        out.push_str(line);
    }
}

fn quoted(text: &str) -> String {
    escaped(text, '"')
}

/// YAML's double quotes and CEL's strings share these escapes.
pub(super) fn escaped(text: &str, quote: char) -> String {
    let mut out = String::from(quote);
    for character in text.chars() {
        match character {
            '\n' => out.push_str("\\n"),
            '\t' => out.push_str("\\t"),
            _ if character == quote || character == '\\' => out.extend(['\\', character]),
            _ if needs_escape(character) => out.push_str(&format!("\\u{:04x}", u32::from(character))),
            _ => out.push(character),
        }
    }
    out.push(quote);
    out
}

/// YAML 1.1 wants a point in every float, and a sign in its exponent.
fn float(number: f64) -> String {
    let text = format!("{number:?}");
    let Some((digits, exponent)) = text.split_once('e') else { return text };
    let point = if digits.contains('.') { "" } else { ".0" };
    let sign = if exponent.starts_with('-') { "" } else { "+" };
    format!("{digits}{point}e{sign}{exponent}")
}
