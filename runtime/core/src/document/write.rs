//! A document back into JSON.

use std::fmt::Write;

use super::{Node, Tag};
use crate::go::text::float_json;

#[derive(Clone, Copy, PartialEq)]
enum Spelling {
    /// Members in their order; floats stay floats.
    Faithful,
    /// As Go's `json.Marshal`: sorted members, `1.0` as `1`, HTML escaped.
    Go,
}

impl Node<'_> {
    /// Compact JSON, with the members in their order.
    pub fn to_json(self) -> String {
        write(self, Spelling::Faithful)
    }

    /// The JSON that kube-apiserver puts in its messages.
    pub fn to_go_json(self) -> String {
        write(self, Spelling::Go)
    }
}

fn write(root: Node<'_>, spelling: Spelling) -> String {
    enum Pending<'a> {
        Value(Node<'a>),
        Member(Node<'a>),
        Punctuation(char),
    }
    let mut out = String::new();
    let mut pending = vec![Pending::Value(root)];
    while let Some(next) = pending.pop() {
        let node = match next {
            Pending::Punctuation(mark) => {
                out.push(mark);
                continue;
            }
            Pending::Member(node) => {
                escape(&mut out, node.key(), spelling);
                out.push(':');
                node
            }
            Pending::Value(node) => node,
        };
        if !matches!(node.tag(), Tag::List | Tag::Object) {
            scalar(&mut out, node, spelling);
            continue;
        }
        let is_object = node.tag() == Tag::Object;
        let mut children: Vec<_> = node.children().collect();
        if is_object && spelling == Spelling::Go {
            children.sort_by_key(|member| member.key());
        }
        out.push(if is_object { '{' } else { '[' });
        pending.push(Pending::Punctuation(if is_object { '}' } else { ']' }));
        for (position, child) in children.into_iter().enumerate().rev() {
            pending.push(if is_object { Pending::Member(child) } else { Pending::Value(child) });
            if position > 0 {
                pending.push(Pending::Punctuation(','));
            }
        }
    }
    out
}

fn scalar(out: &mut String, node: Node<'_>, spelling: Spelling) {
    let _ = if let Some(text) = node.as_str() {
        return escape(out, text, spelling);
    } else if let Some(int) = node.as_i64() {
        write!(out, "{int}")
    } else if let Some(float) = node.as_f64() {
        if spelling == Spelling::Go { out.write_str(&float_json(float)) } else { write!(out, "{float:?}") }
    } else if let Some(truth) = node.as_bool() {
        write!(out, "{truth}")
    } else {
        out.write_str("null")
    };
}

/// Appends `text` as a JSON string.
pub fn write_string(out: &mut String, text: &str) {
    escape(out, text, Spelling::Faithful);
}

fn escape(out: &mut String, text: &str, spelling: Spelling) {
    out.push('"');
    for character in text.chars() {
        match character {
            '"' => out.push_str("\\\""),
            '\\' => out.push_str("\\\\"),
            '\n' => out.push_str("\\n"),
            '\r' => out.push_str("\\r"),
            '\t' => out.push_str("\\t"),
            '\x08' => out.push_str("\\b"),
            '\x0c' => out.push_str("\\f"),
            '<' | '>' | '&' if spelling == Spelling::Faithful => out.push(character),
            ..' ' | '<' | '>' | '&' | '\u{2028}' | '\u{2029}' => {
                let _ = write!(out, "\\u{:04x}", character as u32);
            }
            _ => out.push(character),
        }
    }
    out.push('"');
}
