//! A document back into JSON.

use std::fmt::Write;

use super::{Node, Tag};
use crate::go::text::float_json;

#[derive(Clone, Copy, PartialEq)]
enum Style {
    /// Members in their order; floats stay floats.
    Faithful,
    /// As Go's `json.Marshal`: sorted members, `1.0` as `1`, HTML escaped.
    Go,
}

impl Node<'_> {
    pub fn to_json(self) -> String {
        write(self, Style::Faithful)
    }

    /// The JSON that kube-apiserver puts in its messages.
    pub fn to_go_json(self) -> String {
        write(self, Style::Go)
    }
}

fn write(root: Node<'_>, style: Style) -> String {
    enum Pending<'a> {
        Value(Node<'a>),
        Member(Node<'a>),
        Punctuation(char),
    }
    let mut out = String::new();
    let mut steps = vec![Pending::Value(root)];
    while let Some(step) = steps.pop() {
        let node = match step {
            Pending::Punctuation(mark) => {
                out.push(mark);
                continue;
            }
            Pending::Member(node) => {
                escape(&mut out, node.key(), style);
                out.push(':');
                node
            }
            Pending::Value(node) => node,
        };
        if !matches!(node.tag(), Tag::List | Tag::Object) {
            scalar(&mut out, node, style);
            continue;
        }
        let is_object = node.tag() == Tag::Object;
        let mut children: Vec<_> = node.children().collect();
        if is_object && style == Style::Go {
            children.sort_by_key(|member| member.key());
        }
        out.push(if is_object { '{' } else { '[' });
        steps.push(Pending::Punctuation(if is_object { '}' } else { ']' }));
        for (position, child) in children.into_iter().enumerate().rev() {
            steps.push(if is_object { Pending::Member(child) } else { Pending::Value(child) });
            steps.extend((position > 0).then_some(Pending::Punctuation(',')));
        }
    }
    out
}

fn scalar(out: &mut String, node: Node<'_>, style: Style) {
    let _ = if let Some(text) = node.as_str() {
        return escape(out, text, style);
    } else if let Some(int) = node.as_i64() {
        write!(out, "{int}")
    } else if let Some(float) = node.as_f64() {
        if style == Style::Go { out.write_str(&float_json(float)) } else { write!(out, "{float:?}") }
    } else if let Some(truth) = node.as_bool() {
        write!(out, "{truth}")
    } else {
        out.write_str("null")
    };
}

/// Appends `text` as a JSON string.
pub fn write_string(out: &mut String, text: &str) {
    escape(out, text, Style::Faithful);
}

fn escape(out: &mut String, text: &str, style: Style) {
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
            '<' | '>' | '&' if style == Style::Faithful => out.push(character),
            ..' ' | '<' | '>' | '&' | '\u{2028}' | '\u{2029}' => {
                let _ = write!(out, "\\u{:04x}", character as u32);
            }
            _ => out.push(character),
        }
    }
    out.push('"');
}
