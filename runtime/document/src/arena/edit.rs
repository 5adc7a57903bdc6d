//! Changing an object at a path such as `metadata.annotations[example.com/zone]`.

use super::{Content, Document, Id, Node, Slot, Span, Tag};
use crate::path::{follow, steps};

impl Document {
    /// The value at `path` below `root`, unless it is absent or null.
    pub fn at(&self, root: Id, path: &str) -> Option<Node<'_>> {
        follow(self.node(root), path)
    }

    /// The same, as an id.
    pub fn id_at(&self, root: Id, path: &str) -> Option<Id> {
        self.at(root, path).map(Node::id)
    }

    /// Empty unless a string is there.
    pub fn text_at(&self, root: Id, path: &str) -> &str {
        self.at(root, path).and_then(Node::as_str).unwrap_or_default()
    }

    /// Adds a value that stands in no text.
    pub fn make(&mut self, content: Content) -> Id {
        self.add(content, self.text_end() as usize)
    }

    /// Sets the member at `path` to `value`, which has no parent yet. Objects are added on the way, but a value of
    /// another type that is in the way stays, and then nothing is set.
    pub fn put(&mut self, root: Id, path: &str, value: Id) {
        let mut owner = root;
        let mut names = steps(path).peekable();
        while let Some(name) = names.next() {
            if self.node(owner).tag() != Tag::Object {
                return;
            }
            if names.peek().is_none() {
                return self.set(owner, name, value);
            }
            owner = match self.node(owner).get(name).filter(|member| !member.is_null()) {
                Some(member) => member.id(),
                None => {
                    let object = self.make(Content::Object);
                    self.set(owner, name, object);
                    object
                }
            };
        }
    }

    pub fn put_text(&mut self, root: Id, path: &str, text: &str) {
        let value = self.push_string(text);
        self.put(root, path, value);
    }

    pub fn put_int(&mut self, root: Id, path: &str, int: i64) {
        let value = self.make(Content::Int(int));
        self.put(root, path, value);
    }

    /// Puts a copy of `source` there.
    pub fn put_copy(&mut self, root: Id, path: &str, source: Id) {
        let copy = self.copy(source);
        self.put(root, path, copy);
    }

    /// Removes the member at `path`, if there is one.
    pub fn delete(&mut self, root: Id, path: &str) {
        let Some(member) = self.member_at(root, path) else { return };
        let owner = self.node(member).parent().map_or(root, Node::id);
        self.retain(owner, |other| other.id() != member);
    }

    /// Makes `root` have at `path` what `source` has there, be that nothing.
    pub fn restore(&mut self, root: Id, path: &str, source: Id) {
        match self.member_at(source, path) {
            Some(value) => self.put_copy(root, path, value),
            None => self.delete(root, path),
        }
    }

    /// Adds `item`, which has no parent yet, to the list at `path`, or to a new one.
    pub fn put_item(&mut self, root: Id, path: &str, item: Id) {
        let list = self.id_at(root, path).unwrap_or_else(|| {
            let list = self.make(Content::List);
            self.put(root, path, list);
            list
        });
        if self.node(list).tag() == Tag::List {
            let last = self.node(list).children().last().map(Node::id);
            self.append(list, last, Span::default(), item);
        }
    }

    /// The items or members of the value at `path`.
    pub fn children_at(&self, root: Id, path: &str) -> Vec<Id> {
        self.at(root, path).into_iter().flat_map(Node::children).map(Node::id).collect()
    }

    /// Says that `target` was written where its like `source` was.
    pub fn place_like(&mut self, target: Id, source: Id) {
        let Slot { at, key, .. } = self.slots[source as usize];
        let is_member = !self.node(target).is_item();
        let slot = &mut self.slots[target as usize];
        slot.at = at;
        if is_member {
            slot.key = key;
        }
    }

    /// Even a null.
    fn member_at(&self, root: Id, path: &str) -> Option<Id> {
        steps(path).try_fold(self.node(root), Node::get).map(Node::id)
    }
}
