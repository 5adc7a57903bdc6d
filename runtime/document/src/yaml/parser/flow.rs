//! Collections in brackets, where indentation means nothing.

use super::properties::Properties;
use super::tree::{COLLECTION_KEY, Style};
use super::{Leaf, Parser, Result, fail};

impl Parser<'_> {
    /// Reads from an opening bracket to just after its closing one.
    #[inline(never)]
    pub(super) fn flow_tree(&mut self, properties: Properties) -> Result<()> {
        self.open_bracket(properties)?;
        let mut entry_may_start = true;
        while let Some(style @ (Style::FlowList | Style::FlowMap | Style::FlowPair)) = self.tree.style() {
            self.cursor.skip_flow_space();
            let closer = if style == Style::FlowMap { b'}' } else { b']' };
            if style == Style::FlowPair || self.cursor.peek() == closer {
                self.cursor.at += usize::from(style != Style::FlowPair);
                self.tree.close()?;
                entry_may_start = false;
            } else if self.cursor.at_document_end() {
                return fail(self.tree.start(), format!("this bracket has no closing `{}`", char::from(closer)));
            } else if entry_may_start {
                entry_may_start = self.flow_entry(style)?;
            } else if self.cursor.peek() == b',' {
                self.cursor.at += 1;
                entry_may_start = true;
            } else {
                return self.cursor.unexpected(if style == Style::FlowMap { "`,` or `}`" } else { "`,` or `]`" });
            }
        }
        self.cursor.block_may_start = false;
        Ok(())
    }

    fn open_bracket(&mut self, properties: Properties) -> Result<()> {
        let at = self.cursor.at;
        let style = if self.cursor.peek() == b'[' { Style::FlowList } else { Style::FlowMap };
        self.cursor.at += 1;
        self.tree.open(style, self.tree.indent(), at, properties)
    }

    /// Reads an entry, or only up to the bracket that opens its value, in which case it returns true.
    fn flow_entry(&mut self, style: Style) -> Result<bool> {
        let at = self.cursor.at;
        let is_explicit = self.cursor.peek() == b'?';
        if is_explicit {
            self.cursor.at += 1;
        } else if matches!(self.cursor.peek(), b',' | b':' | b']' | b'}') {
            return self.cursor.unexpected(if style == Style::FlowMap { "a key" } else { "a value" });
        }
        let (first, properties) = self.flow_node()?;
        let Some(first) = first else {
            if is_explicit || style == Style::FlowMap {
                return fail(self.cursor.at, COLLECTION_KEY);
            }
            return self.flow_value(None, properties);
        };
        self.cursor.skip_flow_space();
        let has_value = self.cursor.peek() == b':' && (is_explicit || self.cursor.may_end_key(at));
        if style == Style::FlowList {
            if !has_value && !is_explicit {
                return self.flow_value(Some(first), properties);
            }
            self.tree.open(Style::FlowPair, self.tree.indent(), at, Properties::default())?;
        }
        self.tree.key(first, properties)?;
        if !has_value {
            return self.flow_value(Some(Leaf::empty(first.at)), Properties::default());
        }
        self.cursor.at += 1;
        let (value, properties) = self.flow_node()?;
        self.flow_value(value, properties)
    }

    /// Reads a node's properties and, unless it is a collection, the node.
    fn flow_node(&mut self) -> Result<(Option<Leaf>, Properties)> {
        let empty = Leaf::empty(self.cursor.at);
        let mut properties = Properties::default();
        loop {
            self.cursor.skip_flow_space();
            match self.cursor.peek() {
                b'&' | b'!' => self.cursor.property(&mut properties)?,
                b'[' | b'{' => return Ok((None, properties)),
                0 | b',' | b':' | b']' | b'}' => return Ok((Some(empty), properties)),
                _ => return Ok((Some(self.leaf(true)?), properties)),
            }
        }
    }

    #[inline]
    fn flow_value(&mut self, leaf: Option<Leaf>, properties: Properties) -> Result<bool> {
        match leaf {
            Some(leaf) => self.tree.value(leaf, properties)?,
            None => self.open_bracket(properties)?,
        }
        Ok(leaf.is_none())
    }
}
