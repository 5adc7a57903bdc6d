//! Tokens into an outline: where entries end, and where spaces stand. A wrong guess costs only looks.

use std::iter::Peekable;
use std::mem;

use proc_macro2::{Delimiter, Punct, Spacing, TokenStream, TokenTree, token_stream};

use super::outline::{Content, Entry, Form, Group, Note, Piece};

/// Rust's symbols of several characters, which arrive one character at a time.
const JOINED: [&str; 24] = [
    "::", "->", "=>", "==", "!=", "<=", ">=", "&&", "||", "..", "..=", "...", "<<", ">>", "+=", "-=", "*=", "/=", "%=",
    "^=", "&=", "|=", "<<=", ">>=",
];

/// What the last token leaves the next to follow.
#[derive(Clone, Copy, PartialEq)]
enum After {
    /// Nothing, or a symbol that clings to what follows, such as `::` or a unary `&`.
    Prefix,
    /// The `!` of a macro.
    Bang,
    /// An operator or a keyword.
    Gap,
    Operand,
    /// A name with a capital, which `<` or `{` continues.
    TypeName,
}

struct Reader {
    tokens: Peekable<token_stream::IntoIter>,
    form: Form,
    is_verbatim: bool,
    entries: Vec<Entry>,
    entry: Entry,
    after: After,
    /// The form of the next braces, if a keyword has announced them.
    announced: Option<Form>,
    open_angles: usize,
    is_in_parameters: bool,
}

pub(super) fn items(tokens: TokenStream) -> Vec<Entry> {
    entries(tokens, Form::Items, false)
}

fn entries(tokens: TokenStream, form: Form, is_verbatim: bool) -> Vec<Entry> {
    let mut reader = Reader {
        tokens: tokens.into_iter().peekable(),
        form,
        is_verbatim,
        entries: Vec::new(),
        entry: Entry::default(),
        after: After::Prefix,
        announced: None,
        open_angles: 0,
        is_in_parameters: false,
    };
    while let Some(token) = reader.tokens.next() {
        match token {
            TokenTree::Ident(word) => reader.word(word.to_string()),
            TokenTree::Literal(literal) => reader.operand(Content::Text(literal.to_string()), After::Operand),
            TokenTree::Punct(first) => reader.symbol(&first),
            TokenTree::Group(group) => reader.group(group),
        }
    }
    reader.end_entry();
    reader.entries
}

impl Reader {
    fn push(&mut self, follows_space: bool, content: Content, after: After) {
        self.entry.pieces.push(Piece { follows_space, content });
        self.after = after;
    }

    fn operand(&mut self, content: Content, after: After) {
        self.push(self.after != After::Prefix, content, after);
    }

    fn end_entry(&mut self) {
        if !self.entry.pieces.is_empty() || !self.entry.notes.is_empty() {
            self.entries.push(mem::take(&mut self.entry));
        }
        self.after = After::Prefix;
        self.announced = None;
    }

    fn word(&mut self, word: String) {
        let announces = match word.as_str() {
            "mod" | "impl" => Some(Form::Items),
            "fn" => Some(Form::Body),
            "struct" | "enum" => Some(Form::Members),
            _ => None,
        };
        self.announced = self.announced.or(announces);
        let after = match word.as_str() {
            "as" | "const" | "dyn" | "for" | "if" | "impl" | "mut" | "use" => After::Gap,
            _ if self.entry.pieces.last().is_some_and(|last| last.is("'")) => After::Gap,
            _ if word.trim_start_matches('_').starts_with(char::is_uppercase) => After::TypeName,
            _ => After::Operand,
        };
        self.operand(Content::Text(word), after);
    }

    fn symbol(&mut self, first: &Punct) {
        let symbol = self.joined(first);
        let follows_operand = matches!(self.after, After::Operand | After::TypeName);
        let follows_gap = self.after == After::Gap;
        let (follows_space, after) = match symbol.as_str() {
            "," if self.form.has_commas() && self.open_angles == 0 && !self.is_in_parameters && !self.ends_tuple() => {
                return self.end_entry();
            }
            ";" if !self.form.has_commas() => {
                self.push(false, Content::Text(symbol), After::Gap);
                return self.end_entry();
            }
            "," | ";" | ":" => (false, After::Gap),
            "=" | "->" | "=>" => (true, After::Gap),
            "?" => (false, After::Operand),
            "::" | "." | ".." => (follows_gap, After::Prefix),
            "'" => (self.after != After::Prefix, After::Prefix),
            "!" if follows_operand => (false, After::Bang),
            "<" if self.after != After::Operand || self.is_before('\'') => {
                self.open_angles += 1;
                (follows_gap, After::Prefix)
            }
            ">" if self.open_angles > 0 => {
                self.open_angles -= 1;
                (false, After::Operand)
            }
            "|" if self.is_in_parameters => {
                self.is_in_parameters = false;
                (false, After::Gap)
            }
            _ if follows_operand => return self.push(true, Content::Operator(symbol), After::Gap),
            "||" => (follows_gap, After::Gap),
            other => {
                self.is_in_parameters |= other == "|";
                (follows_gap, After::Prefix)
            }
        };
        self.push(follows_space, Content::Text(symbol), after);
    }

    fn joined(&mut self, first: &Punct) -> String {
        let mut symbol = first.as_char().to_string();
        let closes_angle = symbol == ">" && self.open_angles > 0;
        let mut is_joint = first.spacing() == Spacing::Joint && !closes_angle;
        while is_joint && let Some(TokenTree::Punct(next)) = self.tokens.peek() {
            symbol.push(next.as_char());
            if !JOINED.contains(&symbol.as_str()) {
                symbol.pop();
                break;
            }
            is_joint = next.spacing() == Spacing::Joint;
            self.tokens.next();
        }
        symbol
    }

    fn is_before(&mut self, symbol: char) -> bool {
        matches!(self.tokens.peek(), Some(TokenTree::Punct(next)) if next.as_char() == symbol)
    }

    /// The comma of `(x,)` has a meaning.
    fn ends_tuple(&mut self) -> bool {
        self.form == Form::List && self.entries.is_empty() && self.tokens.peek().is_none()
    }

    fn group(&mut self, group: proc_macro2::Group) {
        let delimiter = group.delimiter();
        let tokens = group.stream();
        // While it shares the tokens, reading them would copy them.
        drop(group);
        let (brackets, form) = match delimiter {
            Delimiter::Parenthesis | Delimiter::None => (["(", ")"], Form::List),
            Delimiter::Bracket => (["[", "]"], Form::List),
            Delimiter::Brace => (["{", "}"], self.form_of_braces()),
        };
        let is_attribute = self.entry.pieces.first().is_some_and(|first| first.is("#"));
        let is_verbatim = self.is_verbatim || is_attribute || self.after == After::Bang;
        let group = Group::new(form, brackets, entries(tokens, form, is_verbatim), is_verbatim);
        let follows_space = if form == Form::List { self.after == After::Gap } else { self.after != After::Prefix };
        self.push(follows_space, Content::Group(group), After::Operand);
        if is_attribute {
            self.end_attribute();
        } else if form.ends_item() {
            self.end_entry();
        }
    }

    fn form_of_braces(&self) -> Form {
        match self.announced {
            Some(form) if !self.form.has_commas() => form,
            _ if self.entry.pieces.last().is_some_and(|last| last.is("::")) => Form::List,
            _ if self.after == After::TypeName => Form::Fields,
            _ => Form::Block,
        }
    }

    fn end_attribute(&mut self) {
        let pieces = mem::take(&mut self.entry.pieces);
        let is_inner = pieces.iter().any(|piece| piece.is("!"));
        self.entry.notes.push(match doc_line(&pieces) {
            Some(line) if is_inner => Note::InnerDoc(line),
            Some(line) => Note::OuterDoc(line),
            None => Note::Attribute(pieces),
        });
        self.after = After::Prefix;
        // A blank line follows what is said of the whole module.
        if is_inner && !self.is_before_inner_attribute() {
            self.end_entry();
        }
    }

    fn is_before_inner_attribute(&mut self) -> bool {
        self.is_before('#') && matches!(self.tokens.clone().nth(1), Some(TokenTree::Punct(_)))
    }
}

/// The text of `#[doc = "…"]`, if a comment can say the same.
fn doc_line(attribute: &[Piece]) -> Option<String> {
    let [Entry { pieces, .. }] = attribute.last()?.group()?.entries.as_slice() else { return None };
    match pieces.as_slice() {
        [name, _, Piece { content: Content::Text(literal), .. }] if name.is("doc") => {
            unquoted(literal).filter(|line| !line.starts_with('/') && !line.contains(['\n', '\r']))
        }
        _ => None,
    }
}

fn unquoted(literal: &str) -> Option<String> {
    let (prefix, quoted) = literal.trim_end_matches('#').strip_suffix('"')?.split_once('"')?;
    if prefix.starts_with('r') {
        return Some(quoted.to_owned());
    }
    let mut text = String::new();
    let mut rest = quoted;
    while let Some((plain, escape)) = rest.split_once('\\') {
        text.push_str(plain);
        let (character, after) = match escape.split_at_checked(1)? {
            ("\"", after) => ('"', after),
            ("\\", after) => ('\\', after),
            ("u", after) => {
                let (digits, after) = after.strip_prefix('{')?.split_once('}')?;
                (char::from_u32(u32::from_str_radix(digits, 16).ok()?)?, after)
            }
            _ => return None,
        };
        text.push(character);
        rest = after;
    }
    Some(text + rest)
}
