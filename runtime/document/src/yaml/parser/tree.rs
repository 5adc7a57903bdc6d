//! Building the document from keys, values and the starts and ends of collections.

use super::aliases::{Aliases, Anchored};
use super::properties::{Properties, TypeTag};
use super::resolve::{self, Scalar};
use super::{Leaf, Result, ScalarStyle, fail};
use crate::yaml::sent_as_integer;
use crate::{Content, Document, Id, MAX_DEPTH, Node, Span, Tag};

pub(super) const COLLECTION_KEY: &str = "expected a key, which cannot be a list or a mapping";
const TOO_DEEP: &str = "nested deeper than the limit of 10,240 levels";
const BAD_MERGE: &str = "`<<` takes a mapping, an alias of one, or a list of those";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    BlockMap,
    BlockList,
    /// A block list that is indented no further than its key.
    LevelList,
    FlowMap,
    FlowList,
    /// The mapping that `key: value` makes in a flow list.
    FlowPair,
}

/// A collection that has not ended yet.
struct Frame {
    id: Id,
    style: Style,
    /// The column of the entries; in brackets, that of the block collection around them.
    indent: i32,
    last: Option<Id>,
    /// The name for the next value; `None` after a merge key.
    key: Option<Span>,
    /// One bit for each name's hash, to skip the search for duplicates.
    key_bits: u64,
    may_have_duplicates: bool,
    /// Where this mapping's entries in [`Tree::merged`] start.
    merged_from: usize,
    anchor: Option<Span>,
    visits_before: usize,
}

pub(super) struct Tree<'a> {
    pub doc: &'a mut Document,
    pub root: Option<Id>,
    source: &'a str,
    frames: Vec<Frame>,
    /// The members that merge keys added to the open mappings.
    merged: Vec<Id>,
    aliases: Aliases<'a>,
}

impl<'a> Tree<'a> {
    pub fn new(doc: &'a mut Document, source: &'a str) -> Self {
        let mut aliases = Aliases::default();
        // go-yaml counts the document itself.
        aliases.visits = 1;
        Self { doc, root: None, source, frames: Vec::with_capacity(12), merged: Vec::new(), aliases }
    }

    /// Of the innermost open collection.
    #[inline(always)]
    pub fn style(&self) -> Option<Style> {
        self.frames.last().map(|frame| frame.style)
    }

    /// Of the innermost open block collection; -1 outside all.
    #[inline(always)]
    pub fn indent(&self) -> i32 {
        self.frames.last().map_or(-1, |frame| frame.indent)
    }

    /// The offset of the innermost open collection.
    pub fn start(&self) -> usize {
        self.frames.last().map_or(0, |frame| self.doc.node(frame.id).offset())
    }

    fn name(&self, span: Span) -> &'a str {
        &self.source[span.start as usize..][..span.len as usize]
    }

    /// go-yaml ignores the tag of a collection.
    #[inline]
    pub fn open(&mut self, style: Style, indent: i32, at: usize, properties: Properties) -> Result<()> {
        if self.frames.len() == MAX_DEPTH {
            return fail(at, TOO_DEEP);
        }
        let is_list = matches!(style, Style::BlockList | Style::LevelList | Style::FlowList);
        let id = self.doc.add(if is_list { Content::List } else { Content::Object }, at);
        if let Some(anchor) = properties.anchor {
            self.aliases.define(self.name(anchor), Anchored::Open(id));
        }
        self.frames.push(Frame {
            id,
            style,
            indent,
            last: None,
            key: Some(Span::default()),
            key_bits: 0,
            may_have_duplicates: false,
            merged_from: self.merged.len(),
            anchor: properties.anchor,
            visits_before: self.aliases.visits,
        });
        self.aliases.visits += 1;
        Ok(())
    }

    #[inline]
    pub fn close(&mut self) -> Result<()> {
        let Some(frame) = self.frames.pop() else { return Ok(()) };
        if self.merged.len() > frame.merged_from {
            self.doc.drop_overridden(frame.id, &self.merged[frame.merged_from..]);
            self.merged.truncate(frame.merged_from);
        } else if frame.may_have_duplicates {
            self.doc.drop_duplicates(frame.id);
        }
        if let Some(anchor) = frame.anchor {
            self.aliases.complete(self.name(anchor), frame.id, frame.visits_before);
        }
        self.attach(frame.id)
    }

    #[inline(always)]
    pub fn key(&mut self, leaf: Leaf, properties: Properties) -> Result<()> {
        let key = match self.meaning(leaf, properties)? {
            Anchored::Scalar(Scalar::String(name)) => name,
            other => self.typed_key(other, leaf.at)?,
        };
        let name = self.doc.text_of(key).as_bytes();
        let merges =
            name == b"<<" && properties.tag.map_or(leaf.form == ScalarStyle::Plain, |tag| tag == TypeTag::Merge);
        let end = |byte: Option<&u8>| byte.map_or(0, |&byte| usize::from(byte));
        let bit = 1 << ((end(name.first()) * 7 + end(name.last()) * 3 + name.len()) % 64);
        self.aliases.visits -= usize::from(merges);
        if let Some(frame) = self.frames.last_mut() {
            frame.key = if merges { None } else { Some(key) };
            frame.may_have_duplicates |= frame.key_bits & bit != 0;
            frame.key_bits |= bit;
        }
        Ok(())
    }

    #[cold]
    fn typed_key(&mut self, key: Anchored, at: usize) -> Result<Span> {
        let Anchored::Scalar(scalar) = key else { return fail(at, COLLECTION_KEY) };
        let name = match scalar {
            Scalar::String(name) => return Ok(name),
            Scalar::Null => return fail(at, "a key cannot be null or empty; quote it"),
            Scalar::Unsigned(_) => return fail(at, "this number is too large for a key; quote it"),
            Scalar::Bool(truth) => truth.to_string(),
            Scalar::Int(int) => int.to_string(),
            Scalar::Float(float) => resolve::float_key(float),
        };
        // A name that is already spelt this way keeps its position.
        let is_verbatim = self.source.as_bytes()[at..].starts_with(name.as_bytes());
        Ok(if is_verbatim { super::span(at, at + name.len()) } else { self.doc.store(&name) })
    }

    #[inline(always)]
    pub fn value(&mut self, leaf: Leaf, properties: Properties) -> Result<()> {
        let float = |float: f64| sent_as_integer(float).map_or(Content::Float(float), Content::Int);
        let content = match self.meaning(leaf, properties)? {
            Anchored::Scalar(Scalar::String(text)) => Content::String(text),
            Anchored::Scalar(Scalar::Null) => Content::Null,
            Anchored::Scalar(Scalar::Bool(truth)) => Content::Bool(truth),
            Anchored::Scalar(Scalar::Int(int)) => Content::Int(int),
            Anchored::Scalar(Scalar::Unsigned(int)) => float(int as f64),
            Anchored::Scalar(Scalar::Float(number)) if number.is_finite() => float(number),
            Anchored::Scalar(Scalar::Float(_)) => {
                return fail(leaf.at, "JSON has no infinity or NaN; quote the value if it is text");
            }
            Anchored::Open(id) | Anchored::Collection { id, .. } => return self.repeat(id, leaf.at),
        };
        let id = self.doc.add(content, leaf.at);
        self.attach(id)
    }

    #[inline(always)]
    fn meaning(&mut self, leaf: Leaf, properties: Properties) -> Result<Anchored> {
        self.aliases.visits += 1;
        if leaf.form != ScalarStyle::Alias && properties.is_empty() {
            return Ok(Anchored::Scalar(resolve::untagged(self.doc, leaf)));
        }
        self.decorated_meaning(leaf, properties)
    }

    #[inline(never)]
    fn decorated_meaning(&mut self, leaf: Leaf, properties: Properties) -> Result<Anchored> {
        if leaf.form == ScalarStyle::Alias {
            if !properties.is_empty() {
                return fail(leaf.at, "an alias cannot have an anchor or a tag");
            }
            let anchored = self.aliases.expand(self.name(leaf.text), leaf.at)?;
            if let Anchored::Scalar(Scalar::String(text)) = anchored {
                self.aliases.charge(0, text.len as usize, leaf.at)?;
            }
            return Ok(anchored);
        }
        let scalar = match properties.tag {
            Some(tag) => resolve::tagged(self.doc, leaf, tag)?,
            None => resolve::untagged(self.doc, leaf),
        };
        if let Some(anchor) = properties.anchor {
            self.aliases.define(self.name(anchor), Anchored::Scalar(scalar));
        }
        Ok(Anchored::Scalar(scalar))
    }

    /// Adds the collection `source` again, for the alias at `at`.
    #[inline(never)]
    fn repeat(&mut self, source: Id, at: usize) -> Result<()> {
        if self.frames.last().is_some_and(|frame| frame.key.is_none()) {
            return self.merge_mapping(source, at);
        }
        self.admit_copy(source, self.frames.len(), at)?;
        let copy = self.doc.copy_at(source, at);
        self.attach(copy)
    }

    fn admit_copy(&mut self, source: Id, depth: usize, at: usize) -> Result<()> {
        let extent = self.doc.extent(source);
        if depth + extent.depth > MAX_DEPTH {
            return fail(at, TOO_DEEP);
        }
        self.aliases.charge(extent.nodes, extent.bytes, at)
    }

    #[inline(always)]
    fn attach(&mut self, id: Id) -> Result<()> {
        match self.frames.last_mut() {
            Some(Frame { id: parent, key: Some(key), last, .. }) => {
                self.doc.append(*parent, last.replace(id), *key, id);
            }
            Some(_) => return self.merge(id),
            None => self.root = Some(id),
        }
        Ok(())
    }

    /// Merged members override the ones before them, and a list is merged from its end so that its first wins.
    #[inline(never)]
    fn merge(&mut self, value: Id) -> Result<()> {
        let node = self.doc.node(value);
        let place = |source: Node<'_>| (source.id(), source.offset());
        let is_list = node.tag() == Tag::List;
        let sources: Vec<_> = if is_list { node.children().map(place).collect() } else { vec![place(node)] };
        self.aliases.visits -= usize::from(is_list);
        sources.into_iter().rev().try_for_each(|(source, at)| self.merge_mapping(source, at))
    }

    /// Copies the members, because an anchor may still need them where they are.
    fn merge_mapping(&mut self, source: Id, at: usize) -> Result<()> {
        if self.doc.node(source).tag() != Tag::Object {
            return fail(at, BAD_MERGE);
        }
        self.admit_copy(source, self.frames.len() - 1, at)?;
        if let Some(frame) = self.frames.last_mut() {
            let copies = self.doc.copy_members(source, frame.id, frame.last);
            frame.last = copies.last().copied().or(frame.last);
            self.merged.extend(copies);
        }
        Ok(())
    }
}
