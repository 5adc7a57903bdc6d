//! apimachinery's checks of names, labels and annotation keys. Each returns its messages, none for a valid name.

use std::borrow::Cow;

use crdc_document::go::unicode::{Category, category};

const LABEL_LIMIT: usize = 63;
const SUBDOMAIN_LIMIT: usize = 253;

const LOWER_OR_DIGIT: u8 = 1;
const UPPER: u8 = 2;
const DASH: u8 = 4;
const DOT: u8 = 8;
const UNDERSCORE: u8 = 16;
const OTHER: u8 = 32;

static CLASSES: [u8; 256] = {
    let mut classes = [OTHER; 256];
    let mut byte = 0;
    while byte < 128 {
        classes[byte] = match byte as u8 {
            b'a'..=b'z' | b'0'..=b'9' => LOWER_OR_DIGIT,
            b'A'..=b'Z' => UPPER,
            b'-' => DASH,
            b'.' => DOT,
            b'_' => UNDERSCORE,
            _ => OTHER,
        };
        byte += 1;
    }
    classes
};

#[inline]
fn class(byte: u8) -> u8 {
    CLASSES[usize::from(byte)]
}

/// Whether the text is non-empty, starts and ends in the `edge` classes, and has only those and `inner` between.
#[inline]
fn is_word(text: &str, edge: u8, inner: u8) -> bool {
    let bytes = text.as_bytes();
    let (Some(&first), Some(&last)) = (bytes.first(), bytes.last()) else { return false };
    let seen = bytes.iter().fold(0, |seen, &byte| seen | class(byte));
    (class(first) | class(last)) & !edge | seen & !(edge | inner) == 0
}

#[inline]
fn is_label(text: &str) -> bool {
    is_word(text, LOWER_OR_DIGIT, DASH)
}

pub(super) fn is_short_name(text: &str) -> bool {
    text.len() <= LABEL_LIMIT && is_label(text)
}

pub(super) fn is_long_name(text: &str) -> bool {
    text.len() <= SUBDOMAIN_LIMIT && is_subdomain(text, LOWER_OR_DIGIT)
}

#[inline]
fn is_name_part(text: &str) -> bool {
    is_word(text, LOWER_OR_DIGIT | UPPER, DASH | DOT | UNDERSCORE)
}

#[inline]
fn is_subdomain(text: &str, edge: u8) -> bool {
    is_word(text, edge, DASH) || is_dotted(text, edge)
}

fn is_dotted(text: &str, edge: u8) -> bool {
    // Both ends behave as if a dot stood outside them.
    let mut previous = DOT;
    let mut seen = 0;
    let mut beside_dot = 0;
    for byte in text.bytes() {
        let current = class(byte);
        seen |= current;
        beside_dot |= if previous == DOT { current } else { 0 } | if current == DOT { previous } else { 0 };
        previous = current;
    }
    (beside_dot | previous) & !edge | seen & !(edge | DASH | DOT) == 0
}

#[inline]
fn is_qualified(text: &str, prefix_edge: u8) -> bool {
    let name = match text.bytes().position(|byte| byte == b'/') {
        None => text,
        Some(slash) if slash <= SUBDOMAIN_LIMIT && is_subdomain(&text[..slash], prefix_edge) => &text[slash + 1..],
        Some(_) => return false,
    };
    name.len() <= LABEL_LIMIT && is_name_part(name)
}

const NOT_LABEL: &str = "a lowercase RFC 1123 label must consist of lower case alphanumeric characters or '-', and must \
    start and end with an alphanumeric character (e.g. 'my-name',  or '123-abc', regex used for validation is \
    '[a-z0-9]([-a-z0-9]*[a-z0-9])?')";
const NOT_SUBDOMAIN: &str = "a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '-' or \
    '.', and must start and end with an alphanumeric character (e.g. 'example.com', regex used for validation is \
    '[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*')";
const NOT_1035_LABEL: &str = "a DNS-1035 label must consist of lower case alphanumeric characters or '-', start with an \
    alphabetic character, and end with an alphanumeric character (e.g. 'my-name',  or 'abc-123', regex used for \
    validation is '[a-z]([-a-z0-9]*[a-z0-9])?')";
const NOT_NAME_PART: &str = "must consist of alphanumeric characters, '-', '_' or '.', and must start and end with an \
    alphanumeric character (e.g. 'MyName',  or 'my.name',  or '123-abc', regex used for validation is \
    '([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]')";
const NOT_LABEL_VALUE: &str = "a valid label must be an empty string or consist of alphanumeric characters, '-', '_' or \
    '.', and must start and end with an alphanumeric character (e.g. 'MyValue',  or 'my_value',  or '12345', regex \
    used for validation is '(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])?')";

#[inline]
fn check(text: &str, limit: usize, well_formed: bool, complaint: &str) -> Vec<String> {
    if well_formed && text.len() <= limit {
        return Vec::new();
    }
    messages(text, limit, well_formed, complaint)
}

#[cold]
fn messages(text: &str, limit: usize, well_formed: bool, complaint: &str) -> Vec<String> {
    let mut messages = Vec::new();
    if text.len() > limit {
        messages.push(format!("must be no more than {limit} characters"));
    }
    if !well_formed {
        messages.push(complaint.to_owned());
    }
    messages
}

#[inline]
pub fn dns1123_label(text: &str) -> Vec<String> {
    let well_formed = is_label(text);
    let only_dots_offend = !well_formed && is_subdomain(text, LOWER_OR_DIGIT);
    check(text, LABEL_LIMIT, well_formed, if only_dots_offend { "must not contain dots" } else { NOT_LABEL })
}

#[inline]
pub fn dns1123_subdomain(text: &str) -> Vec<String> {
    check(text, SUBDOMAIN_LIMIT, is_subdomain(text, LOWER_OR_DIGIT), NOT_SUBDOMAIN)
}

#[inline]
pub fn dns1035_label(text: &str) -> Vec<String> {
    check(text, LABEL_LIMIT, is_label(text) && !text.as_bytes()[0].is_ascii_digit(), NOT_1035_LABEL)
}

#[inline]
pub fn label_value(text: &str) -> Vec<String> {
    check(text, LABEL_LIMIT, text.is_empty() || is_name_part(text), NOT_LABEL_VALUE)
}

#[inline]
pub fn qualified_name(text: &str) -> Vec<String> {
    if is_qualified(text, LOWER_OR_DIGIT) { Vec::new() } else { qualified_name_messages(text) }
}

/// The qualified-name check of the lower-cased key.
#[inline]
pub fn annotation_key(text: &str) -> Vec<String> {
    if is_qualified(text, LOWER_OR_DIGIT | UPPER) { Vec::new() } else { qualified_name_messages(&lower_case(text)) }
}

/// Go maps one character to one, so U+0130 and the Kelvin sign become valid ASCII.
#[cold]
fn lower_case(text: &str) -> String {
    let lower = |c: char| if category(c) == Category::Unprintable { c } else { c.to_lowercase().next().unwrap_or(c) };
    text.chars().map(lower).collect()
}

#[cold]
fn qualified_name_messages(text: &str) -> Vec<String> {
    let (prefix, name) = text.split_once('/').map_or((None, text), |(prefix, name)| (Some(prefix), name));
    if name.contains('/') {
        return vec![format!(
            "a qualified name {NOT_NAME_PART} with an optional DNS subdomain prefix and '/' (e.g. 'example.com/MyName')"
        )];
    }
    let mut messages = Vec::new();
    match prefix {
        Some("") => messages.push("prefix part must be non-empty".to_owned()),
        Some(prefix) => messages.extend(dns1123_subdomain(prefix).iter().map(|why| format!("prefix part {why}"))),
        None => {}
    }
    if name.is_empty() {
        messages.push("name part must be non-empty".to_owned());
    }
    for why in check(name, LABEL_LIMIT, is_name_part(name), NOT_NAME_PART) {
        messages.push(format!("name part {why}"));
    }
    messages
}

#[inline]
pub fn path_segment(text: &str) -> Vec<String> {
    match text {
        "." | ".." => vec![format!("may not be '{text}'")],
        _ => path_segment_prefix(text),
    }
}

#[inline]
pub fn path_segment_prefix(text: &str) -> Vec<String> {
    if text.bytes().any(|byte| matches!(byte, b'/' | b'%')) { path_segment_messages(text) } else { Vec::new() }
}

#[cold]
fn path_segment_messages(text: &str) -> Vec<String> {
    ['/', '%'].into_iter().filter(|&c| text.contains(c)).map(|c| format!("may not contain '{c}'")).collect()
}

/// Prepares a `generateName` prefix for a name check. Go replaces the dash and the byte before it with one `a`.
pub fn mask_trailing_dash(text: &str) -> Cow<'_, str> {
    if text.len() < 2 || !text.ends_with('-') {
        return text.into();
    }
    let cut = text.len() - 2;
    let boundary = text.floor_char_boundary(cut);
    // What remains of a split character becomes question marks: as long, and as invalid.
    [&text[..boundary], &"???"[..cut - boundary], "a"].concat().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_messages() {
        let checks = [
            dns1123_label,
            dns1123_subdomain,
            dns1035_label,
            qualified_name,
            label_value,
            annotation_key,
            path_segment,
            path_segment_prefix,
        ];
        let cases = [
            ("a-1", [0, 0, 0, 0, 0, 0, 0, 0]),
            ("1a", [0, 0, 1, 0, 0, 0, 0, 0]),
            ("a.b", [1, 0, 1, 0, 0, 0, 0, 0]),
            ("a.-b", [1, 1, 1, 0, 0, 0, 0, 0]),
            ("A.b/C_d", [1, 1, 1, 1, 1, 0, 1, 1]),
            ("a.b/C", [1, 1, 1, 0, 1, 0, 1, 1]),
            ("/", [1, 1, 1, 3, 1, 3, 1, 1]),
            ("a/b/c", [1, 1, 1, 1, 1, 1, 1, 1]),
            ("", [1, 1, 1, 2, 0, 2, 0, 0]),
            ("..", [1, 1, 1, 1, 1, 1, 1, 0]),
            ("%", [1, 1, 1, 1, 1, 1, 1, 1]),
            ("\u{212a}", [1, 1, 1, 1, 1, 0, 0, 0]),
        ];
        for (text, expected) in cases {
            assert_eq!(checks.map(|check| check(text).len()), expected, "{text:?}");
        }
    }

    #[test]
    fn words_messages() {
        assert_eq!(dns1123_label("a.b"), ["must not contain dots"]);
        assert_eq!(
            qualified_name(&format!("/{}", "a".repeat(64))),
            ["prefix part must be non-empty", "name part must be no more than 63 characters"]
        );
    }

    #[test]
    fn masks_two_bytes() {
        assert_eq!(["ab-", "-", "ab", "é-"].map(mask_trailing_dash), ["aa", "-", "ab", "?a"]);
    }
}
