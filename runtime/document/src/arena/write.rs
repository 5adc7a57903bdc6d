//! A document back into JSON, or into the Go that older servers put in their messages.

use std::fmt::Write;
use std::mem;

use super::{Children, Node, Tag};
use crate::go::text::{self, float_json};

/// By the first byte of a character. 0xe2 starts the separators of lines and paragraphs.
const MAY_BE_ESCAPED: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0;
    while byte < table.len() {
        table[byte] = matches!(byte as u8, ..b' ' | b'"' | b'\\' | b'<' | b'>' | b'&' | 0xe2);
        byte += 1;
    }
    table
};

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
        self.spelt(Spelling::Faithful)
    }

    /// The same, at the end of `out`.
    pub fn write_json(self, out: &mut String) {
        write(out, self, Spelling::Faithful);
    }

    /// The JSON that kube-apiserver puts in its messages.
    pub fn to_go_json(self) -> String {
        self.spelt(Spelling::Go)
    }

    /// The same, at the end of `out`.
    pub fn write_go_json(self, out: &mut String) {
        write(out, self, Spelling::Go);
    }

    pub fn to_go_syntax(self) -> String {
        self.spelt(Spelling::GoSyntax)
    }

    /// With its key in front.
    pub fn member_to_go_json(self) -> String {
        self.spelt_with_key(Spelling::Go)
    }

    pub fn member_to_go_syntax(self) -> String {
        self.spelt_with_key(Spelling::GoSyntax)
    }

    fn spelt(self, spelling: Spelling) -> String {
        let mut out = String::new();
        write(&mut out, self, spelling);
        out
    }

    fn spelt_with_key(self, spelling: Spelling) -> String {
        let mut out = String::new();
        escape(&mut out, self.key(), spelling);
        out.push(':');
        write(&mut out, self, spelling);
        out
    }
}

/// A list or an object that is being written.
struct Open<'a> {
    tag: Tag,
    is_begun: bool,
    rest: Rest<'a>,
}

enum Rest<'a> {
    AsWritten(Children<'a>),
    Sorted(std::vec::IntoIter<Node<'a>>),
}

impl<'a> Rest<'a> {
    #[inline]
    fn of(node: Node<'a>, spelling: Spelling) -> Self {
        let needs_no_order = spelling == Spelling::Faithful || node.tag() == Tag::List;
        if needs_no_order || node.children().is_sorted_by_key(Node::key_bytes) {
            return Self::AsWritten(node.children());
        }
        let mut members: Vec<_> = node.children().collect();
        members.sort_by_key(|member| member.key_bytes());
        Self::Sorted(members.into_iter())
    }

    #[inline]
    fn next(&mut self) -> Option<Node<'a>> {
        match self {
            Self::AsWritten(children) => children.next(),
            Self::Sorted(members) => members.next(),
        }
    }
}

impl Spelling {
    #[inline]
    fn open(self, out: &mut String, tag: Tag) {
        match (self, tag) {
            (Self::GoSyntax, Tag::Object) => out.push_str("map[string]interface {}{"),
            (Self::GoSyntax, _) => out.push_str("[]interface {}{"),
            (_, Tag::Object) => out.push('{'),
            _ => out.push('['),
        }
    }

    #[inline]
    fn separate(self, out: &mut String) {
        out.push(',');
        if self == Self::GoSyntax {
            out.push(' ');
        }
    }
}

fn write(out: &mut String, root: Node<'_>, spelling: Spelling) {
    if !matches!(root.tag(), Tag::List | Tag::Object) {
        return scalar(out, root, spelling);
    }
    let begin = |out: &mut String, node| {
        let rest = Rest::of(node, spelling);
        spelling.open(out, node.tag());
        Open { tag: node.tag(), is_begun: false, rest }
    };
    let mut outer = Vec::new();
    let mut open = begin(out, root);
    loop {
        let Some(child) = open.rest.next() else {
            out.push(if open.tag == Tag::List && spelling != Spelling::GoSyntax { ']' } else { '}' });
            let Some(next) = outer.pop() else { return };
            open = next;
            continue;
        };
        if mem::replace(&mut open.is_begun, true) {
            spelling.separate(out);
        }
        if open.tag == Tag::Object {
            escape(out, child.key(), spelling);
            out.push(':');
        }
        match child.tag() {
            Tag::List | Tag::Object => outer.push(mem::replace(&mut open, begin(out, child))),
            _ => scalar(out, child, spelling),
        }
    }
}

#[inline]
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

#[inline]
fn escape(out: &mut String, text: &str, spelling: Spelling) {
    if spelling == Spelling::GoSyntax {
        return out.push_str(&text::quote(text));
    }
    out.push('"');
    let mut written = 0;
    for (at, byte) in text.bytes().enumerate().filter(|&(_, byte)| MAY_BE_ESCAPED[usize::from(byte)]) {
        out.push_str(&text[written..at]);
        written = at;
        if byte == b'"' {
            out.push('\\');
        } else if let Some(character) = text[at..].chars().next() {
            escape_rare(out, character, spelling);
            written += character.len_utf8();
        }
    }
    out.push_str(&text[written..]);
    out.push('"');
}

fn escape_rare(out: &mut String, character: char, spelling: Spelling) {
    match character {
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
