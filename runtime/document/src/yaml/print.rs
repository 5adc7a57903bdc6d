//! Block-style YAML that reads the same under YAML 1.1 and 1.2.

// It covers what YAML forbids or takes for a line break, as well as what would disturb a terminal.
use crate::escape::is_unsafe;
use crate::{Node, Tag};

/// Readers give up on a key without `?` after 1,024 characters.
const LONGEST_SIMPLE_KEY: usize = 1000;
/// Past this, a block reads better than quotes.
const LONGEST_QUOTED: usize = 80;
/// What would be indented further is written on one line, as JSON, which takes no recursion.
const DEEPEST_INDENT: usize = 1024;

/// Writes a member with its key, or a list's item with its dash. The first line is already indented.
pub fn write_child(out: &mut String, child: Node<'_>, indent: usize) {
    if child.is_item() {
        out.push_str("- ");
        return write_value(out, child, indent + 2);
    }
    write_key(out, child.key(), indent);
    // A list's dashes stand right under its key, as kubectl prints them.
    let below = if child.tag() == Tag::List && !child.is_empty() { indent } else { indent + 2 };
    if child.is_empty() || below > DEEPEST_INDENT {
        out.push(' ');
    } else {
        out.push('\n');
        pad(out, below);
    }
    write_value(out, child, below);
}

/// Writes a value, to the end of its last line. The first line is already indented.
pub fn write_value(out: &mut String, value: Node<'_>, indent: usize) {
    if !value.is_empty() && indent <= DEEPEST_INDENT {
        for (position, child) in value.children().enumerate() {
            pad(out, if position == 0 { 0 } else { indent });
            write_child(out, child, indent);
        }
        return;
    }
    match (value.as_str(), value.as_f64().filter(|_| value.tag() == Tag::Float)) {
        (Some(text), _) if is_plain(text) => end_line(out, text),
        (Some(text), _) if suits_block(text) => write_block(out, text, indent),
        (Some(text), _) => end_line(out, &quoted(text)),
        (_, Some(number)) => end_line(out, &float(number)),
        _ => end_line(out, &value.to_json()),
    }
}

/// With its colon.
fn write_key(out: &mut String, key: &str, indent: usize) {
    let key = if is_plain(key) { key.to_owned() } else { quoted(key) };
    if key.len() <= LONGEST_SIMPLE_KEY {
        out.push_str(&key);
    } else {
        out.push_str(&format!("? {key}\n"));
        pad(out, indent);
    }
    out.push(':');
}

fn end_line(out: &mut String, text: &str) {
    out.push_str(text);
    out.push('\n');
}

fn pad(out: &mut String, width: usize) {
    out.extend(std::iter::repeat_n(' ', width));
}

/// Every number, date and indicator starts with something other than a letter, which leaves a few words.
fn is_plain(text: &str) -> bool {
    const WORDS: [&str; 9] = ["y", "n", "yes", "no", "on", "off", "true", "false", "null"];
    text.starts_with(|first: char| first.is_ascii_alphabetic())
        && !text.ends_with(|last: char| last == ':' || last.is_whitespace())
        && !text.contains(": ")
        && !text.contains(" #")
        && !text.contains(is_unsafe)
        && !WORDS.iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// Whether the text is long or has lines, and a literal block with no further indicator gives it back exactly.
fn suits_block(text: &str) -> bool {
    let body = text.strip_suffix('\n').unwrap_or(text);
    (text.contains('\n') || text.len() > LONGEST_QUOTED)
        && body.starts_with(|first: char| !first.is_whitespace())
        && !body.ends_with('\n')
        && body.split('\n').all(|line| !line.contains(is_unsafe) && !line.ends_with(' '))
}

fn write_block(out: &mut String, text: &str, indent: usize) {
    end_line(out, if text.ends_with('\n') { "|" } else { "|-" });
    for line in text.lines() {
        if !line.is_empty() {
            pad(out, indent);
        }
        end_line(out, line);
    }
}

fn quoted(text: &str) -> String {
    escaped(text, '"')
}

/// YAML's double quotes and CEL's strings share these escapes.
pub fn escaped(text: &str, quote: char) -> String {
    let mut out = String::from(quote);
    for character in text.chars() {
        match character {
            '\n' => out.push_str("\\n"),
            '\t' => out.push_str("\\t"),
            _ if character == quote || character == '\\' => out.extend(['\\', character]),
            _ if is_unsafe(character) => out.push_str(&format!("\\u{:04x}", u32::from(character))),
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
