//! Encodings, and cutting files into documents.

use crate::Document;
use crate::yaml::{decode, parse, split};

#[test]
fn utf8_is_not_copied() {
    let bytes = "a: é".as_bytes().to_vec();
    let address = bytes.as_ptr();
    let text = decode(bytes).unwrap();
    assert_eq!(text.as_ptr(), address);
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
