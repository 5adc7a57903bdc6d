//! A document back into JSON, or into the Go that older servers put in their messages.

use std::fmt::Write;

use super::{Node, Tag};
use crate::go::text::{self, float_json};

#[derive(Clone, Copy, PartialEq)]
enum Spelling {
    /// Members in their order; floats stay floats.
    Faithful,
    /// As Go's `json.Marshal`: sorted members, `1.0` as `1`, HTML escaped.
    Go,
    /// Not JSON, but Go's `%#v`.
    GoSyntax,
}

impl Node<'_> {
    /// Compact JSON, with the members in their order.
    pub fn to_json(self) -> String {
        write(Pending::Value(self), Spelling::Faithful)
    }

    /// The JSON that kube-apiserver puts in its messages.
    pub fn to_go_json(self) -> String {
        write(Pending::Value(self), Spelling::Go)
    }

    pub fn to_go_syntax(self) -> String {
        write(Pending::Value(self), Spelling::GoSyntax)
    }

    /// With its key in front.
    pub fn member_to_go_json(self) -> String {
        write(Pending::Member(self), Spelling::Go)
    }

    pub fn member_to_go_syntax(self) -> String {
        write(Pending::Member(self), Spelling::GoSyntax)
    }
}

enum Pending<'a> {
    Value(Node<'a>),
    Member(Node<'a>),
    Punctuation(&'static str),
}

impl Spelling {
    /// What opens a list or an object, parts its children, and closes it.
    fn punctuation(self, tag: Tag) -> [&'static str; 3] {
        match (self, tag) {
            (Self::GoSyntax, Tag::Object) => ["map[string]interface {}{", ", ", "}"],
            (Self::GoSyntax, _) => ["[]interface {}{", ", ", "}"],
            (_, Tag::Object) => ["{", ",", "}"],
            _ => ["[", ",", "]"],
        }
    }
}

fn write(root: Pending<'_>, spelling: Spelling) -> String {
    let mut out = String::new();
    let mut pending = vec![root];
    while let Some(next) = pending.pop() {
        let node = match next {
            Pending::Punctuation(mark) => {
                out.push_str(mark);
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
        if is_object && spelling != Spelling::Faithful {
            children.sort_by_key(|member| member.key());
        }
        let [opening, separator, closing] = spelling.punctuation(node.tag());
        out.push_str(opening);
        pending.push(Pending::Punctuation(closing));
        for (position, child) in children.into_iter().enumerate().rev() {
            pending.push(if is_object { Pending::Member(child) } else { Pending::Value(child) });
            if position > 0 {
                pending.push(Pending::Punctuation(separator));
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
        match spelling {
            Spelling::Faithful => write!(out, "{float:?}"),
            Spelling::Go => out.write_str(&float_json(float)),
            Spelling::GoSyntax => out.write_str(&text::float(float)),
        }
    } else if let Some(truth) = node.as_bool() {
        write!(out, "{truth}")
    } else {
        out.write_str(if spelling == Spelling::GoSyntax { "interface {}(nil)" } else { "null" })
    };
}

/// Appends `text` as a JSON string.
pub fn write_string(out: &mut String, text: &str) {
    escape(out, text, Spelling::Faithful);
}

fn escape(out: &mut String, text: &str, spelling: Spelling) {
    if spelling == Spelling::GoSyntax {
        return out.push_str(&text::quote(text));
    }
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
