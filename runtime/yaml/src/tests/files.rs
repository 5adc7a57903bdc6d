//! Encodings, and cutting files into documents.

use crdc_core::tooling::Document;

use super::{assert_reads, read};
use crate::{decode, parse, split};

#[test]
fn encodings() {
    let cases: [(&[u8], &str); 7] = [
        (b"", ""),
        (b"\xEF\xBB\xBFa: 1", "a: 1"),
        (b"a\xE2\x82b\xFF", "a\u{FFFD}b\u{FFFD}"),
        (b"\xEF\xBB\xBF{\"\xE2\x82", "{\"\u{FFFD}\u{FFFD}"),
        (b"\xFF\xFEa\0\x3D\xD8\x00\xDE", "a😀"),
        (b"\xFE\xFF\0a\0\xE9", "aé"),
        (b"\xFF\xFE\x3D\xD8a\0b", "\u{FFFD}a\u{FFFD}"),
    ];
    for (bytes, expected) in cases {
        assert_eq!(decode(bytes.to_vec()).as_deref(), Ok(expected));
    }
}

#[test]
fn unreadable_encodings() {
    let cases: [(&[u8], &str); 5] = [
        (b"a\0:\0", "UTF-16"),
        (b"\0a\0:", "UTF-16"),
        (b"\xFF\xFE\0\0a\0\0\0", "UTF-32"),
        (b"\x1F\x8B\x08\0\0", "binary"),
        (b"\xEF\xBB\xBFa: \xFF", "invalid UTF-8"),
    ];
    for (bytes, message) in cases {
        assert!(decode(bytes.to_vec()).unwrap_err().message.contains(message), "{bytes:?}");
    }
}

#[test]
fn utf8_is_not_copied() {
    let bytes = "a: é".as_bytes().to_vec();
    let address = bytes.as_ptr();
    let text = decode(bytes).unwrap();
    assert_eq!(text.as_ptr(), address);
}

#[test]
fn streams() {
    for (text, expected) in [
        ("", "[]"),
        ("# note\n---\n---\nnull\n---", "[]"),
        ("---\na: 1\n--- # note\r\nb: 2\n---#\nc: 3", r#"[{"a":1},{"b":2},{"c":3}]"#),
        ("a: |\n  ---\n...\n%YAML 1.1\n---\nb: 2\n", r#"[{"a":"---\n"},{"b":2}]"#),
        ("{\"a\":1.0}{\"b\":\"}\\\"\"} null\n{\"c\":\"\\/\"}", r#"[{"a":1},{"b":"}\""},{"c":"/"}]"#),
        ("{a: yes}\n---\n{\"b\": 2}\n", r#"[{"a":true},{"b":2}]"#),
        ("{\"a\": 1}\n---\nb: 2\n", r#"[{"a":1},{"b":2}]"#),
        ("{\"a\": 1}\nb: 2\n", r#"[{"a":1},{"b":2}]"#),
        ("{\"a\": 1,}", r#"[{"a":1}]"#),
    ] {
        assert_reads(text, expected);
    }
}

#[test]
fn broken_streams() {
    for (text, offset, message) in [
        ("%YAML 1.1\n---\na: 1\n", 0, "directive"),
        ("a: 1\n---\nb: *c\n", 12, "no anchor"),
        ("a: &c 1\n---\nb: *c\n", 15, "no anchor"),
        ("{}\n{}\n---\na: 1\n", 7, "digit"),
        ("{}\n{}\n{a: 1}", 7, "double quotes"),
        ("{\"a\": 1}}\n", 8, "JSON value"),
        ("{\"a\": 1e999}", 6, "too large"),
        ("{\"a\": \"b\" \"c\": 1}", 10, "`,` or `}`"),
    ] {
        let error = read(text).expect_err(text);
        assert!(error.offset == offset && error.message.contains(message), "{text:?}: {error}");
    }
}

#[test]
fn a_bad_separator_spares_its_neighbours() {
    let text = "a: 1\n--- b\nc: 2\n";
    let errors = split(text).into_iter().map(|part| parse(&mut Document::new(), text, &part).err());
    assert_eq!(errors.map(|error| Some(error?.offset)).collect::<Vec<_>>(), [None, Some(9), None]);
}

#[test]
fn a_separator_is_found_at_any_alignment() {
    for len in 1..100 {
        let text = format!("{}\n---\n{}", "a".repeat(len), "b".repeat(100 - len));
        assert_eq!(split(&text).into_iter().map(|part| part.range).collect::<Vec<_>>(), [0..len + 1, len + 5..105]);
    }
}

#[test]
fn unread_content() {
    for (text, expected) in [
        ("a: 1\n... # note\n\n...\n", None),
        ("a: 1\n...\n%YAML 1.1\n", None),
        ("a: 1\n...\n# note\nb: [\n", Some(16)),
        ("x: 1\n---\n  a: 1\nb: 2\n", Some(16)),
        ("{a: 1}\n{b: 2}\n", Some(7)),
    ] {
        let part = split(text).pop().unwrap();
        assert_eq!(parse(&mut Document::new(), text, &part).unwrap().dropped, expected, "{text:?}");
    }
}
