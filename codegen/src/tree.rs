//! Input documents as owned trees that remember where each part was written.

use crdc_document::{Document, Node, Tag, write_string};

use crate::diagnostics::Place;

#[derive(Clone, Debug)]
pub struct Tree {
    pub value: Value,
    pub at: Place,
}

#[derive(Clone, Debug)]
pub enum Value {
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    String(String),
    List(Vec<Tree>),
    Map(Vec<Entry>),
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub key: String,
    /// Of the key.
    pub at: Place,
    pub value: Tree,
}

impl Tree {
    /// `start` is the place of the document's first byte. `None` if it is nested deeper than `depth`.
    pub fn from_node(node: Node<'_>, start: Place, depth: usize) -> Option<Self> {
        let place = |offset: usize| Place { offset: start.offset + offset as u32, ..start };
        let value = match node.tag() {
            Tag::Null => Value::Null,
            Tag::Bool => Value::Bool(node.as_bool()?),
            Tag::Int => Value::Int(node.as_i64()?),
            Tag::Float => Value::Float(node.as_f64()?),
            Tag::String => Value::String(node.as_str()?.to_owned()),
            Tag::List => {
                let mut items = Vec::new();
                for item in node.children() {
                    items.push(Self::from_node(item, start, depth.checked_sub(1)?)?);
                }
                Value::List(items)
            }
            Tag::Object => {
                let mut entries = Vec::new();
                for member in node.children() {
                    let value = Self::from_node(member, start, depth.checked_sub(1)?)?;
                    entries.push(Entry { key: member.key().to_owned(), at: place(member.key_offset()), value });
                }
                Value::Map(entries)
            }
        };
        Some(Self { value, at: place(node.offset()) })
    }

    pub fn string(text: impl Into<String>, at: Place) -> Self {
        Self { value: Value::String(text.into()), at }
    }

    pub fn bool(truth: bool, at: Place) -> Self {
        Self { value: Value::Bool(truth), at }
    }

    pub fn list(items: impl IntoIterator<Item = Tree>, at: Place) -> Self {
        Self { value: Value::List(items.into_iter().collect()), at }
    }

    pub fn strings(items: impl IntoIterator<Item = impl Into<String>>, at: Place) -> Self {
        Self::list(items.into_iter().map(|item| Self::string(item, at)), at)
    }

    pub fn map<'a>(entries: impl IntoIterator<Item = (&'a str, Tree)>, at: Place) -> Self {
        let entries = entries.into_iter().map(|(key, value)| Entry { key: key.to_owned(), at, value });
        Self { value: Value::Map(entries.collect()), at }
    }

    /// Empty unless this is a map.
    pub fn entries(&self) -> &[Entry] {
        if let Value::Map(entries) = &self.value { entries } else { &[] }
    }

    /// Empty unless this is a list.
    pub fn items(&self) -> &[Tree] {
        if let Value::List(items) = &self.value { items } else { &[] }
    }

    pub fn entries_mut(&mut self) -> &mut [Entry] {
        if let Value::Map(entries) = &mut self.value { entries } else { &mut [] }
    }

    pub fn items_mut(&mut self) -> &mut [Tree] {
        if let Value::List(items) = &mut self.value { items } else { &mut [] }
    }

    /// A null value counts as absent, as it does when Go decodes a struct.
    pub fn entry(&self, key: &str) -> Option<&Entry> {
        self.entries().iter().find(|entry| entry.key == key && !entry.value.is_null())
    }

    pub fn get(&self, key: &str) -> Option<&Tree> {
        self.entry(key).map(|entry| &entry.value)
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Tree> {
        let entry = self.entries_mut().iter_mut().find(|entry| entry.key == key && !entry.value.is_null())?;
        Some(&mut entry.value)
    }

    /// Follows keys separated by dots.
    pub fn path(&self, path: &str) -> Option<&Tree> {
        path.split('.').try_fold(self, Tree::get)
    }

    pub fn path_mut(&mut self, path: &str) -> Option<&mut Tree> {
        path.split('.').try_fold(self, Tree::get_mut)
    }

    /// The string at `path`, or an empty one.
    pub fn text(&self, path: &str) -> &str {
        self.path(path).and_then(Tree::as_str).unwrap_or_default()
    }

    /// The entries of the map at `path`, or none.
    pub fn entries_at(&self, path: &str) -> &[Entry] {
        self.path(path).map(Tree::entries).unwrap_or_default()
    }

    /// The items of the list at `path`, or none.
    pub fn items_at(&self, path: &str) -> &[Tree] {
        self.path(path).map(Tree::items).unwrap_or_default()
    }

    pub fn is_true_at(&self, path: &str) -> bool {
        self.path(path).is_some_and(Tree::is_true)
    }

    pub fn as_str(&self) -> Option<&str> {
        if let Value::String(text) = &self.value { Some(text) } else { None }
    }

    pub fn is_null(&self) -> bool {
        matches!(self.value, Value::Null)
    }

    pub fn is_map(&self) -> bool {
        matches!(self.value, Value::Map(_))
    }

    pub fn is_true(&self) -> bool {
        matches!(self.value, Value::Bool(true))
    }

    pub fn is_false(&self) -> bool {
        matches!(self.value, Value::Bool(false))
    }

    /// The value under `key`, which `make` supplies if there is none. `None` unless this is a map.
    pub fn get_or_insert(&mut self, key: &str, make: impl FnOnce() -> Tree) -> Option<&mut Tree> {
        if self.get(key).is_none() {
            // The key may be there with a null.
            self.remove(key);
            let Value::Map(entries) = &mut self.value else { return None };
            let value = make();
            entries.push(Entry { key: key.to_owned(), at: value.at, value });
        }
        self.get_mut(key)
    }

    pub fn remove(&mut self, key: &str) {
        self.retain(|entry| entry.key != key);
    }

    pub fn retain(&mut self, keep: impl FnMut(&Entry) -> bool) {
        if let Value::Map(entries) = &mut self.value {
            entries.retain(keep);
        }
    }

    pub fn to_json(&self) -> String {
        let mut out = String::new();
        self.write_json(&mut out);
        out
    }

    /// With sorted keys, as the server compares and prints the members of an `enum`.
    pub fn to_go_json(&self) -> String {
        let mut doc = Document::new();
        match doc.parse_json_str(&self.to_json()) {
            Ok(root) => doc.node(root).to_go_json(),
            Err(_) => String::new(),
        }
    }

    fn write_json(&self, out: &mut String) {
        match &self.value {
            Value::Null => out.push_str("null"),
            Value::Bool(truth) => out.push_str(&truth.to_string()),
            Value::Int(int) => out.push_str(&int.to_string()),
            // `Debug` keeps the point of `1.0`, so that it is read back as a float.
            Value::Float(float) => out.push_str(&format!("{float:?}")),
            Value::String(text) => write_string(out, text),
            Value::List(items) => {
                out.push('[');
                for (position, item) in items.iter().enumerate() {
                    if position > 0 {
                        out.push(',');
                    }
                    item.write_json(out);
                }
                out.push(']');
            }
            Value::Map(entries) => {
                out.push('{');
                for (position, entry) in entries.iter().enumerate() {
                    if position > 0 {
                        out.push(',');
                    }
                    write_string(out, &entry.key);
                    out.push(':');
                    entry.value.write_json(out);
                }
                out.push('}');
            }
        }
    }
}
