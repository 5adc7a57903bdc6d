//! The JSON reader.

use crdc_testkit::for_mutations;
use serde_json::Value;

use super::{Document, MAX_BYTES, MAX_DEPTH, Node, SyntaxError};

fn read(text: &str) -> Result<String, SyntaxError> {
    let mut doc = Document::new();
    doc.parse_json_str(text).map(|root| doc.node(root).to_json())
}

#[test]
fn values() {
    for (text, expected) in [
        (" null ", "null"),
        ("[true,\tfalse ,\r\n[ ],{ }]", "[true,false,[],{}]"),
        ("[0,-0,1.0,1e3,-2.5E-1]", "[0,0,1.0,1000.0,-0.25]"),
        ("[-9223372036854775808,9223372036854775808]", "[-9223372036854775808,9.223372036854776e18]"),
        (r#""\"\\\/\b\f\n\r\t\u00e9""#, r#""\"\\/\b\f\n\r\té""#),
        (r#"["\ud83d\ude00","\ud83d","\ude00x","\ud83d\u0041"]"#, "[\"😀\",\"\u{FFFD}\",\"\u{FFFD}x\",\"\u{FFFD}A\"]"),
        (r#"{"a":{"b":[1,{"c":2}],"":3},"d":4}"#, r#"{"a":{"b":[1,{"c":2}],"":3},"d":4}"#),
        (r#"{"a":1,"b":2,"\u0061":3}"#, r#"{"b":2,"a":3}"#),
    ] {
        assert_eq!(read(text).as_deref(), Ok(expected), "{text}");
    }
}

#[test]
fn errors() {
    for (text, offset, message) in [
        ("", 0, "unexpected end"),
        ("[1,", 3, "unexpected end"),
        ("\"abc", 4, "unexpected end"),
        ("[1,]", 3, "expected a JSON value"),
        ("[1 2]", 3, "expected `,` or `]`"),
        ("{\"a\":1]", 6, "expected `,` or `}`"),
        ("{a:1}", 1, "double quotes"),
        ("{\"a\" 1}", 5, "expected `:`"),
        ("01", 1, "after the JSON value"),
        ("[1.]", 3, "expected a digit"),
        ("1e999", 0, "too large"),
        ("\"a\\x\"", 2, "invalid escape"),
        ("\"a\nb\"", 2, "control character"),
    ] {
        let error = read(text).expect_err(text);
        assert!(error.offset == offset && error.message.contains(message), "{text}: {error}");
    }
}

#[test]
fn offsets_and_duplicates() {
    let mut doc = Document::new();
    let root = doc.parse_json_str(r#"{"a": 1, "b": [true], "a": "x"}"#).unwrap();
    assert_eq!(doc.node(root).descendants().map(Node::offset).collect::<Vec<_>>(), [0, 14, 15, 27]);
    assert_eq!(doc.duplicates().map(|member| (member.key(), member.offset())).collect::<Vec<_>>(), [("a", 6)]);
}

#[test]
fn duplicates_in_a_wide_object() {
    let members: Vec<_> = (0..300).map(|index| format!("\"k{}\":{index}", index % 100)).collect();
    let mut doc = Document::new();
    let root = doc.parse_json_str(&format!("{{{}}}", members.join(","))).unwrap();
    assert!(doc.node(root).children().map(Node::as_i64).eq((200..300).map(Some)));
    assert_eq!(doc.duplicates().count(), 200);
}

#[test]
fn each_byte_of_broken_utf8_is_replaced() {
    let mut doc = Document::new();
    let root = doc.parse_json(b"\"a\xFFb\xE2\x82c\"").unwrap();
    assert_eq!(doc.node(root).as_str(), Some("a\u{FFFD}b\u{FFFD}\u{FFFD}c"));
}

#[test]
fn limits() {
    let nested = |depth| format!("{}1{}", "[".repeat(depth), "]".repeat(depth));
    assert_eq!(read(&nested(MAX_DEPTH)), Ok(nested(MAX_DEPTH)));
    assert!(read(&nested(MAX_DEPTH + 1)).unwrap_err().message.contains("10,240"));
    assert!(read(&" ".repeat(MAX_BYTES + 1)).unwrap_err().message.contains("256 MiB"));
}

fn same(node: Node<'_>, value: &Value) -> bool {
    match value {
        Value::Null => node.is_null(),
        Value::Bool(truth) => node.as_bool() == Some(*truth),
        Value::Number(number) if number.is_i64() => node.as_i64() == number.as_i64(),
        Value::Number(number) => node.as_f64() == number.as_f64(),
        Value::String(text) => node.as_str() == Some(text),
        Value::Array(items) => {
            node.tag() == super::Tag::List
                && node.len() == items.len()
                && node.children().zip(items).all(|(child, item)| same(child, item))
        }
        Value::Object(members) => {
            node.tag() == super::Tag::Object
                && node.len() == members.len()
                && members.iter().all(|(key, member)| node.get(key).is_some_and(|child| same(child, member)))
        }
    }
}

#[test]
fn mutations_agree_with_serde_json() {
    let seeds = [
        r#"{"a": [1, -2.5e3, true, null], "b": {"a": "x", "ab": {}, "b": []}, "c": "a longer string, é"}"#,
        r#"["\u00e9\n\"\\", 9223372036854775807, 0.1, [[false]], {"": 0}]"#,
        r#"{"a":[10,0,-2.5e3,true,null,[],{}],"b":{"a":"x\n","a\"b":{"c":7},"b":[[1]]},"c":"a longer string, é"}"#,
    ];
    let pieces: Vec<_> = "{|}|[|]|,|:|\"|\\|\\u|0|9|-|+|.|e| |\n|\0|é|null|\"a\":1,".split('|').collect();
    let mut doc = Document::new();
    for_mutations(&seeds, &pieces, |text| {
        doc.clear();
        match (doc.parse_json_str(text), serde_json::from_str::<Value>(text)) {
            (Ok(root), Ok(value)) => {
                assert!(same(doc.node(root), &value), "{text:?}");
                // A space in front keeps it from the reader of compact JSON.
                assert_eq!(read(&format!(" {text}")), Ok(doc.node(root).to_json()));
            }
            (Err(error), Err(_)) => assert!(text.is_char_boundary(error.offset), "{text:?}"),
            // Go replaces half a surrogate pair, where serde_json refuses it.
            (Ok(_), Err(_)) if text.to_lowercase().contains("\\ud") => {}
            (ours, theirs) => panic!("{text:?}: {ours:?}, but {theirs:?}"),
        }
    });
}
