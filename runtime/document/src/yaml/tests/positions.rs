//! Offsets of nodes and duplicates, and their lines.

use crate::yaml::{Lines, Location, parse, split};
use crate::{Document, Id};

fn document(text: &str) -> (Document, Id) {
    let mut doc = Document::new();
    let root = parse(&mut doc, text, &split(text)[0]).unwrap().root.unwrap();
    (doc, root)
}

#[test]
fn nodes_start_at_their_values() {
    let text = "a: &p [x, 'y']\nb:\n- !!str z\n- |\n  t\n80: *p\n";
    let (doc, root) = document(text);
    let starts: String = doc.node(root).descendants().map(|node| &text[node.offset()..][..1]).collect();
    assert_eq!(starts, "a[x'-z|*x'");
    assert_eq!(doc.node(root).children().map(|member| member.key_offset()).collect::<Vec<_>>(), [0, 15, 36]);
}

#[test]
fn simple_scalars_are_not_copied() {
    let text = "a: plain text\n'b': [\"c\", d]\n";
    assert_eq!(document(text).0.text_end() as usize, text.len());
}

#[test]
fn only_written_keys_are_duplicates() {
    for (text, expected) in [
        ("a: 1\nb: 2\n'a': 3\n", &[1][..]),
        ("yes: 1\ntrue: 2\n", &[1]),
        ("a: 1\n<<: {a: 2, b: 3}\nb: 4\n<<: {b: 5}\n", &[]),
        ("a: 1\n<<: {a: 2}\na: 3\n<<: {a: 4}\n", &[1]),
        ("a: &p {b: 1, b: 2}\nc: *p\n", &[1]),
    ] {
        let losers: Vec<_> = document(text).0.duplicates().map(|member| member.as_i64().unwrap()).collect();
        assert_eq!(losers, expected, "{text:?}");
    }
}

#[test]
fn locations() {
    let text = "a\r\néé: b\r\n\nc";
    let lines = Lines::new(text);
    for (offset, line, column, excerpt) in
        [(0, 1, 1, "a"), (1, 1, 2, "a"), (4, 2, 1, "éé: b"), (9, 2, 5, "éé: b"), (12, 3, 1, ""), (99, 4, 2, "c")]
    {
        assert_eq!(lines.locate(text, offset), Location { line, column, excerpt, caret: column - 1 });
    }
}

#[test]
fn a_long_line_is_cut_around_the_place() {
    let text = format!("{}{}x{}\nb", "\n".repeat(1000), "é".repeat(5000), "a".repeat(5000));
    let lines = Lines::new(&text);
    for (offset, column, caret) in [(1000, 1, 0), (11_000, 5001, 80), (16_000, 10_001, 159)] {
        let found = lines.locate(&text, offset);
        assert_eq!((found.line, found.column, found.caret), (1001, column, caret));
        assert_eq!(found.excerpt.chars().count(), 160);
        assert_eq!(found.excerpt.chars().nth(caret), text[offset..].chars().next());
    }
}
