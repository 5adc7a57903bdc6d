//! The JSON patch, with the leniency of the server's library: a member that is absent reads as null.

use crdc_document::{Content, Document, Id, Node, Numbers, Tag};

use crate::write::Refusal;

const MOST_OPERATIONS: usize = 10_000;
/// What all the `copy` operations of one patch may add.
const MOST_COPIED_BYTES: usize = 3 << 20;

pub(super) fn apply(doc: &mut Document, object: Id, patch: Id) -> Result<(), Refusal> {
    let operations = doc.children_at(patch, "");
    if operations.len() > MOST_OPERATIONS {
        return Err(Refusal::TooLarge(format!("a JSON patch may have at most {MOST_OPERATIONS} operations")));
    }
    if operations.iter().any(|&operation| doc.node(operation).tag() != Tag::Object) {
        return Err(Refusal::BadRequest("each operation of a JSON patch must be an object".to_owned()));
    }
    let mut patcher = Patcher { doc, root: object, copied_bytes: 0 };
    for (position, operation) in operations.into_iter().enumerate() {
        if patcher.run(operation).is_none() {
            let [name, path] = ["op", "path"].map(|key| patcher.doc.text_at(operation, key));
            return Err(Refusal::Unpatchable(format!(
                "operation {position} of the patch, {name:?} at {path:?}, failed"
            )));
        }
    }
    Ok(())
}

struct Patcher<'a> {
    doc: &'a mut Document,
    root: Id,
    copied_bytes: usize,
}

/// What a pointer leads to, be that there or not.
struct Slot {
    parent: Id,
    name: String,
}

impl Patcher<'_> {
    fn run(&mut self, operation: Id) -> Option<()> {
        let node = self.doc.node(operation);
        let name = node.get_str("op")?.to_owned();
        let path = node.get_str("path")?.to_owned();
        let from = node.get_str("from").map(str::to_owned);
        let value = match node.get("value").map(Node::id) {
            Some(value) => self.doc.copy(value),
            None => self.doc.make(Content::Null),
        };
        match name.as_str() {
            "test" if path.is_empty() => self.holds(Some(self.root), value),
            "test" => self.holds(self.read(&self.slot(&path)?)?, value),
            "replace" if path.is_empty() => {
                self.doc.replace(self.root, value);
                Some(())
            }
            "replace" => self.replace(&self.slot(&path)?, value),
            "add" => self.add(&self.slot(&path)?, value),
            "remove" => self.remove(&self.slot(&path)?).map(drop),
            "move" => {
                let moved = self.remove(&self.slot(&from?)?)?;
                self.add(&self.slot(&path)?, moved)
            }
            "copy" => {
                let copy = match self.read(&self.slot(&from?)?)? {
                    Some(source) => self.copy(source)?,
                    None => self.doc.make(Content::Null),
                };
                self.add(&self.slot(&path)?, copy)
            }
            _ => None,
        }
    }

    fn slot(&self, pointer: &str) -> Option<Slot> {
        let mut names = pointer.split('/').skip(1).map(|name| name.replace("~1", "/").replace("~0", "~"));
        let mut slot = Slot { parent: self.root, name: names.next()? };
        for name in names {
            slot = Slot { parent: self.read(&slot)??, name };
        }
        matches!(self.doc.node(slot.parent).tag(), Tag::List | Tag::Object).then_some(slot)
    }

    /// An absent member is `Some(None)`, but an absent item is an error.
    fn read(&self, slot: &Slot) -> Option<Option<Id>> {
        let parent = self.doc.node(slot.parent);
        if parent.tag() != Tag::List {
            return Some(parent.get(&slot.name).map(Node::id));
        }
        parent.children().nth(position(&slot.name, parent.len())?).map(|item| Some(item.id()))
    }

    fn holds(&self, found: Option<Id>, wanted: Id) -> Option<()> {
        let wanted = self.doc.node(wanted);
        found.map_or(wanted.is_null(), |found| self.doc.node(found).equals(wanted, Numbers::ByType)).then_some(())
    }

    fn add(&mut self, slot: &Slot, value: Id) -> Option<()> {
        if self.doc.node(slot.parent).tag() == Tag::Object {
            self.doc.set(slot.parent, &slot.name, value);
            return Some(());
        }
        let mut items = self.doc.children_at(slot.parent, "");
        items.insert(if slot.name == "-" { items.len() } else { position(&slot.name, items.len() + 1)? }, value);
        self.doc.set_children(slot.parent, &items);
        Some(())
    }

    fn replace(&mut self, slot: &Slot, value: Id) -> Option<()> {
        match self.read(slot)? {
            Some(held) => self.doc.replace(held, value),
            None => self.doc.set(slot.parent, &slot.name, value),
        }
        Some(())
    }

    fn remove(&mut self, slot: &Slot) -> Option<Id> {
        let removed = self.read(slot)??;
        let mut rest = self.doc.children_at(slot.parent, "");
        rest.retain(|&child| child != removed);
        self.doc.set_children(slot.parent, &rest);
        Some(removed)
    }

    fn copy(&mut self, value: Id) -> Option<Id> {
        let extent = self.doc.extent(value);
        self.copied_bytes += extent.bytes + extent.nodes;
        (self.copied_bytes <= MOST_COPIED_BYTES).then(|| self.doc.copy(value))
    }
}

/// Among `count` places. A negative one counts from the end.
fn position(name: &str, count: usize) -> Option<usize> {
    let written: isize = name.parse().ok()?;
    let position = if written < 0 { count.checked_add_signed(written)? } else { written.unsigned_abs() };
    (position < count).then_some(position)
}
