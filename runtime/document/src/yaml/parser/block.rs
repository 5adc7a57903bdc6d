//! Collections whose structure is their indentation.

use super::cursor::TAB_INDENT;
use super::properties::Properties;
use super::tree::{COLLECTION_KEY, Style};
use super::{Leaf, Parser, Result, ScalarStyle, fail};

const COLON_IN_VALUE: &str = "unexpected `:`; quote a value that contains `: `, or check the indentation";

/// What a value in block context starts with.
enum Start {
    /// The whole value.
    Leaf(Leaf),
    /// A mapping, whose first key is the leaf with these properties, written from this offset.
    Key(Leaf, Properties, usize),
    /// A block collection, whose `-` or `?` is at the cursor.
    Block(Style),
    /// A collection whose bracket is at the cursor.
    Flow,
}

impl Parser<'_> {
    /// Reads the root and all below it, and stops at the token after.
    pub(super) fn block_tree(&mut self) -> Result<()> {
        loop {
            let mut properties = Properties::default();
            match self.value_start(&mut properties)? {
                Start::Leaf(leaf) => self.tree.value(leaf, properties)?,
                Start::Flow => self.flow_tree(properties)?,
                Start::Block(style) => self.tree.open(style, self.cursor.column(), self.cursor.at, properties)?,
                Start::Key(key, key_properties, at) => {
                    self.tree.open(Style::BlockMap, (at - self.cursor.line_start) as i32, at, properties)?;
                    self.tree.key(key, key_properties)?;
                    self.take_indicator(false);
                    if !self.simple_value()? {
                        continue;
                    }
                }
            }
            if !self.next_entry()? {
                return Ok(());
            }
        }
    }

    #[inline(always)]
    fn take_indicator(&mut self, block_may_follow: bool) {
        self.cursor.at += 1;
        self.cursor.block_may_start = block_may_follow;
    }

    /// Looks at what follows an indicator, and collects the value's `properties`.
    #[inline(always)]
    fn value_start(&mut self, properties: &mut Properties) -> Result<Start> {
        let outer = self.tree.indent();
        let empty = Leaf::empty(self.cursor.at);
        loop {
            self.cursor.skip_to_token();
            let at = self.cursor.at;
            let indent = self.cursor.indent();
            if indent <= outer {
                let is_level = indent == outer && indent >= 0;
                if is_level && self.cursor.at_indicator(b'-') && self.tree.style() == Some(Style::BlockMap) {
                    return Ok(Start::Block(Style::LevelList));
                }
                // A block scalar cannot be the next key, so go-yaml lets it stand level with its own.
                if !(is_level && matches!(self.cursor.peek(), b'|' | b'>')) {
                    return Ok(Start::Leaf(empty));
                }
            }
            if self.cursor.block_may_start
                && let Some(text) = self.cursor.simple_key()
            {
                return Ok(Start::Key(Leaf { form: ScalarStyle::Plain, text, at }, Properties::default(), at));
            }
            // Properties on a key's line belong to the key; those on earlier lines to its mapping.
            let may_start = self.cursor.block_may_start;
            let mut inline = Properties::default();
            if self.cursor.at_property() {
                inline = self.line_properties()?;
                if self.cursor.peek() == b'#' || self.cursor.is_separated(0) {
                    *properties = properties.and(inline, at)?;
                    continue;
                }
            }
            let start = match self.cursor.peek() {
                indicator @ (b'-' | b'?') if self.cursor.is_separated(1) => {
                    if !self.cursor.block_may_start {
                        let indicator = char::from(indicator);
                        return fail(
                            self.cursor.at,
                            format!("`{indicator} ` must start a new line; quote it if it is text"),
                        );
                    }
                    Start::Block(if indicator == b'-' { Style::BlockList } else { Style::BlockMap })
                }
                b'[' | b'{' => Start::Flow,
                b'|' | b'>' => Start::Leaf(self.block_scalar()?),
                _ => {
                    let leaf = self.block_leaf(inline)?;
                    if self.cursor.at_indicator(b':') && !self.cursor.block_may_start {
                        if may_start && self.cursor.may_end_key(at) {
                            return Ok(Start::Key(leaf, inline, at));
                        }
                        return self.misplaced_colon(at);
                    }
                    Start::Leaf(leaf)
                }
            };
            if !inline.is_empty() {
                *properties = properties.and(inline, at)?;
            }
            return Ok(start);
        }
    }

    fn line_properties(&mut self) -> Result<Properties> {
        let mut properties = Properties::default();
        while self.cursor.at_property() {
            self.cursor.property(&mut properties)?;
            self.cursor.skip_blanks();
        }
        Ok(properties)
    }

    /// Reads what may be a key, up to where its `:` would be.
    #[inline(always)]
    fn block_leaf(&mut self, properties: Properties) -> Result<Leaf> {
        if !properties.is_empty() && self.cursor.at_indicator(b':') {
            return Ok(Leaf::empty(self.cursor.at));
        }
        let leaf = self.leaf(false)?;
        if !self.cursor.block_may_start {
            self.cursor.skip_blanks();
        }
        Ok(leaf)
    }

    /// Closes the collections that end here and moves to where the next value starts; false after the root.
    #[inline(always)]
    fn next_entry(&mut self) -> Result<bool> {
        loop {
            self.cursor.skip_to_token();
            let indent = self.cursor.indent();
            let is_item = self.cursor.at_indicator(b'-');
            let Some(style) = self.tree.style() else { return Ok(false) };
            let outer = self.tree.indent();
            if indent < outer || indent == outer && style == Style::LevelList && !is_item {
                self.tree.close()?;
            } else if indent > outer || !self.cursor.block_may_start {
                return self.misplaced_token(style);
            } else if style != Style::BlockMap {
                if !is_item {
                    return self.cursor.unexpected("`- ` and a list item at this indentation");
                }
                self.take_indicator(true);
                return Ok(true);
            } else if !self.cursor.at_indicator(b'?') {
                self.implicit_key()?;
                if !self.simple_value()? {
                    return Ok(true);
                }
            } else if self.explicit_key()? {
                return Ok(true);
            }
        }
    }

    /// A short cut for most values: a plain scalar one space after its key. False if something else follows.
    #[inline(always)]
    fn simple_value(&mut self) -> Result<bool> {
        let at = self.cursor.at + 1;
        if self.cursor.peek() != b' ' || !self.cursor.byte(at).is_ascii_alphanumeric() {
            return Ok(false);
        }
        self.cursor.at = at;
        let text = self.plain(false)?;
        if self.cursor.peek() == b':' && !self.cursor.block_may_start {
            return self.misplaced_colon(at);
        }
        self.tree.value(Leaf { form: ScalarStyle::Plain, text, at }, Properties::default())?;
        Ok(true)
    }

    #[inline(always)]
    fn implicit_key(&mut self) -> Result<()> {
        let at = self.cursor.at;
        let Some(text) = self.cursor.simple_key() else { return self.unusual_key() };
        self.take_indicator(false);
        self.tree.key(Leaf { form: ScalarStyle::Plain, text, at }, Properties::default())
    }

    #[inline(never)]
    fn unusual_key(&mut self) -> Result<()> {
        let at = self.cursor.at;
        let properties = if self.cursor.at_property() { self.line_properties()? } else { Properties::default() };
        match self.cursor.peek() {
            b'[' | b'{' => return fail(self.cursor.at, COLLECTION_KEY),
            b'-' if self.cursor.is_separated(1) => {
                return fail(self.cursor.at, "expected a key, found a list item; check the indentation");
            }
            byte if byte == b'#' || self.cursor.is_separated(0) => return self.cursor.unexpected("a key"),
            _ => {}
        }
        let key = self.block_leaf(properties)?;
        if !self.cursor.at_indicator(b':') || at < self.cursor.line_start {
            return fail(at, "expected `: ` after this key, on the same line");
        }
        if !self.cursor.may_end_key(at) {
            return self.misplaced_colon(at);
        }
        self.take_indicator(false);
        self.tree.key(key, properties)
    }

    /// Reads from `?`, and tells whether a value follows.
    #[inline(never)]
    fn explicit_key(&mut self) -> Result<bool> {
        let at = self.cursor.at;
        let mut properties = Properties::default();
        self.take_indicator(true);
        let Start::Leaf(key) = self.value_start(&mut properties)? else { return fail(at, COLLECTION_KEY) };
        self.tree.key(key, properties)?;
        self.cursor.skip_to_token();
        let is_level = self.cursor.block_may_start && self.cursor.indent() == self.tree.indent();
        let has_value = is_level && self.cursor.at_indicator(b':');
        if has_value {
            self.take_indicator(true);
        } else {
            self.tree.value(Leaf::empty(key.at), Properties::default())?;
        }
        Ok(has_value)
    }

    #[cold]
    fn misplaced_colon<T>(&self, key_start: usize) -> Result<T> {
        if key_start >= self.cursor.line_start && !self.cursor.may_end_key(key_start) {
            return fail(
                key_start,
                "a key without `? ` can have at most 1,024 characters; quote this if it is a value",
            );
        }
        fail(self.cursor.at, COLON_IN_VALUE)
    }

    #[cold]
    fn misplaced_token<T>(&self, style: Style) -> Result<T> {
        let at = self.cursor.at;
        if self.cursor.peek() == b'\t' {
            return fail(at, TAB_INDENT);
        }
        if !self.cursor.block_may_start {
            return self.cursor.unexpected("the end of the line after the value");
        }
        let entry = if style == Style::BlockMap { "key" } else { "list item" };
        fail(at, format!("bad indentation: expected the next {entry} in column {}", self.tree.indent() + 1))
    }
}
