//! Documents that go into a build, with the way back to their places.

use std::path::Path;
use std::rc::Rc;

use crdc_document::files::SourceFile;
use crdc_document::{Document, Id, Node, Tag, yaml};

use crate::input::read_plain_file;

/// One document of a file, or of a patch that is written inside a kustomization.
pub(super) struct Written {
    pub file: Rc<SourceFile>,
    pub doc: Document,
    pub root: Id,
    /// Where the document starts in its text.
    start: usize,
    inline: Option<Inline>,
}

#[derive(Clone)]
struct Inline {
    text: Rc<str>,
    /// Where the string is written in the file.
    offset: usize,
}

impl Written {
    /// The documents of a file; none if it cannot be read, as with a URL.
    pub fn read(path: &Path) -> Vec<Self> {
        let Some(source) = read_plain_file(path) else { return Vec::new() };
        let file = Rc::new(source);
        Self::parse(&file, &file.text, None)
    }

    /// The documents in a string of this one.
    pub fn inside(&self, string: Node<'_>) -> Vec<Self> {
        let text = string.as_str().unwrap_or_default();
        Self::parse(&self.file, text, Some(Inline { text: text.into(), offset: self.start + string.offset() }))
    }

    fn parse(file: &Rc<SourceFile>, text: &str, inline: Option<Inline>) -> Vec<Self> {
        let mut documents = Vec::new();
        for part in yaml::split(text) {
            let mut doc = Document::new();
            if let Some(root) = yaml::parse(&mut doc, text, &part).ok().and_then(|parsed| parsed.root) {
                documents.push(Self {
                    file: Rc::clone(file),
                    doc,
                    root,
                    start: part.range.start,
                    inline: inline.clone(),
                });
            }
        }
        documents
    }

    /// Where a node is in the file: a scalar itself unless `at_name`, and the name of anything larger.
    pub fn offset_of(&self, node: Node<'_>, at_name: bool) -> usize {
        let at_name = at_name || matches!(node.tag(), Tag::List | Tag::Object | Tag::Null);
        let offset = self.start + if at_name { node.key_offset() } else { node.offset() };
        match &self.inline {
            Some(inline) => inline.find(offset, &self.file.text).unwrap_or(inline.offset),
            None => offset,
        }
    }
}

impl Inline {
    /// A block scalar only indents its lines, so each is found after the one before it.
    fn find(&self, offset: usize, file: &str) -> Option<usize> {
        let mut from = self.offset;
        let mut line_start = 0;
        for line in self.text.split_inclusive('\n') {
            let found = from + file.get(from..)?.find(line.trim_end())?;
            if offset < line_start + line.len() {
                return Some(found + offset - line_start);
            }
            from = found + line.trim_end().len();
            line_start += line.len();
        }
        None
    }
}
