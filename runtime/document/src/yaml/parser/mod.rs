//! One YAML document into the arena, in one pass, accepting what go-yaml v2 accepts.
//!
//! JSON has only scalar keys. So a scalar is read first and becomes a key if a `:` follows, and no queue of
//! tokens is needed.

mod aliases;
mod block;
mod block_scalar;
mod characters;
mod cursor;
mod flow;
mod properties;
mod resolve;
mod scalar;
mod tree;

use cursor::Cursor;
use tree::Tree;

use crate::yaml::Parsed;
use crate::{Document, Span, SyntaxError};

/// The error is boxed to keep results small.
type Result<T> = std::result::Result<T, Box<SyntaxError>>;

#[cold]
fn fail<T>(at: usize, message: impl Into<String>) -> Result<T> {
    Err(Box::new(SyntaxError::new(at, message)))
}

/// A node without children, before it is known to be a key or a value.
#[derive(Clone, Copy)]
struct Leaf {
    form: ScalarStyle,
    /// The scalar's content or the alias's name.
    text: Span,
    at: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum ScalarStyle {
    /// Its type depends on its text.
    Plain,
    /// A quoted or block scalar.
    Text,
    Alias,
}

impl Leaf {
    fn empty(at: usize) -> Self {
        Self { form: ScalarStyle::Plain, text: span(at, at), at }
    }
}

#[inline]
fn span(start: usize, end: usize) -> Span {
    Span { start: start as u32, len: (end - start) as u32 }
}

struct Parser<'a> {
    cursor: Cursor<'a>,
    tree: Tree<'a>,
}

/// `doc` must be empty, so that offsets into `source` are offsets into its text.
pub(super) fn parse(doc: &mut Document, source: &str) -> std::result::Result<Parsed, SyntaxError> {
    doc.store(source);
    let mut parser = Parser { cursor: Cursor::new(source), tree: Tree::new(doc, source) };
    parser.document().map_err(|failure| *failure)
}

impl Parser<'_> {
    fn document(&mut self) -> Result<Parsed> {
        characters::check(self.cursor.source, self.cursor.at)?;
        self.cursor.skip_to_token();
        if self.cursor.at_directive() {
            let message = "kubectl cuts the file at `---`, which leaves this directive without a document; remove it";
            return fail(self.cursor.at, message);
        }
        if self.cursor.at_marker(b"...") {
            return fail(self.cursor.at, "expected a document before `...`");
        }
        if self.cursor.at_marker(b"---") {
            self.cursor.at += 3;
            self.cursor.block_may_start = false;
        }
        self.block_tree()?;
        Ok(Parsed { root: self.tree.root, dropped: self.unread_content()? })
    }

    /// go-yaml stops one token after the root, so that token must be valid and the rest can be anything.
    fn unread_content(&mut self) -> Result<Option<usize>> {
        if self.cursor.at_directive() {
            self.cursor.check_directive()?;
        } else if !self.cursor.at_document_end() {
            let at = self.cursor.at;
            self.stray_token()?;
            return Ok(Some(at));
        }
        loop {
            if self.cursor.at_directive() {
                self.cursor.at = self.cursor.line_end();
            } else if self.cursor.at_marker(b"...") || self.cursor.at_marker(b"---") {
                self.cursor.at += 3;
            } else {
                return Ok(Some(self.cursor.at).filter(|&at| at < self.cursor.source.len()));
            }
            self.cursor.skip_flow_space();
        }
    }

    fn stray_token(&mut self) -> Result<()> {
        match self.cursor.peek() {
            b'-' | b'?' | b':' if self.cursor.is_separated(1) && self.cursor.block_may_start => Ok(()),
            b'[' | b']' | b'{' | b'}' | b',' => Ok(()),
            b'&' | b'!' => self.cursor.property(&mut Default::default()),
            b'|' | b'>' => self.block_scalar().map(drop),
            _ => {
                let may_be_key = self.cursor.block_may_start;
                self.leaf(false)?;
                self.cursor.skip_blanks();
                if self.cursor.at_indicator(b':') && !may_be_key { self.cursor.unexpected("the end") } else { Ok(()) }
            }
        }
    }
}
