//! Hostile sizes. Test threads have 2 MiB of stack, so the deep cases also show that nothing recurses.

use super::read;
use crate::yaml::split::Format;
use crate::yaml::{Part, parse};
use crate::{Document, MAX_BYTES, MAX_DEPTH};

fn assert_refused(text: &str, message: &str) {
    let error = read(text).map(drop).unwrap_err();
    assert!(error.message.contains(message), "{error}");
}

#[test]
fn depth() {
    for (open, close) in [("- ", ""), ("[", "]"), ("{a: ", "}")] {
        let nested = |depth| format!("{}1{}", open.repeat(depth), close.repeat(depth));
        assert!(read(&nested(MAX_DEPTH)).is_ok());
        assert_refused(&nested(MAX_DEPTH + 1), "10,240");
    }
}

#[test]
fn depth_through_an_alias() {
    let nested = |depth, value| format!("{}{value}{}", "[".repeat(depth), "]".repeat(depth));
    let text = |depth| format!("a: &p {}\nb: {}", nested(6000, "1"), nested(depth, "*p"));
    assert!(read(&text(MAX_DEPTH - 6001)).is_ok());
    assert_refused(&text(MAX_DEPTH - 6000), "10,240");
}

#[test]
fn size() {
    let text = "a".repeat(MAX_BYTES + 1);
    let part = Part { range: 0..text.len(), format: Format::Yaml };
    assert!(parse(&mut Document::new(), &text, &part).unwrap_err().message.contains("256 MiB"));
}

/// Two files on either side of a limit.
pub(super) struct Edge {
    pub within: String,
    pub beyond: String,
    pub message: &'static str,
}

pub(super) fn edges_shared_with_kubectl() -> [Edge; 3] {
    let key = |letter: &str, len| format!("a: 1\n{}: 2", letter.repeat(len));
    let aliases = |count| format!("a: &p [{}]\nb: [{}]", "1,".repeat(1000), "*p,".repeat(count));
    [
        Edge { within: key("b", 1024), beyond: key("b", 1025), message: "1,024" },
        Edge { within: key("é", 1024), beyond: key("é", 1025), message: "1,024" },
        Edge { within: aliases(110), beyond: aliases(111), message: "kubectl allows" },
    ]
}

#[test]
fn key_length_and_the_share_of_aliases() {
    for edge in edges_shared_with_kubectl() {
        assert!(read(&edge.within).is_ok());
        assert_refused(&edge.beyond, edge.message);
    }
}

#[test]
fn billion_laughs() {
    let level = |n: usize| format!("a{n}: &a{n} [{}]\n", format!("*a{},", n - 1).repeat(10));
    assert_refused(&format!("a0: &a0 ha\n{}", (1..10).map(level).collect::<String>()), "kubectl allows");
}

#[test]
fn repeated_text() {
    let long = "x".repeat(1 << 20);
    let text = |value: &str, aliases| format!("a: &p {value}\nb: [{}]", "*p,".repeat(aliases));
    assert!(read(&text(&long, 3)).is_ok());
    assert_refused(&text(&long, 65), "64 MiB");
    assert_refused(&text(&format!("{{? {long}}}"), 65), "64 MiB");
}

#[test]
fn nested_merges() {
    let items = "1,".repeat(10_000);
    assert_refused(&format!("a: {}{{b: [{items}]}}{}", "{<<: ".repeat(500), "}".repeat(500)), "4,000,000");
}
