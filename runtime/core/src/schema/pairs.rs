//! Which old value stands for which new one in an update, and whether it changed.
//!
//! Only faults and transition rules ask, so pairs are found on demand and remembered.

use crdc_document::{ByKeys, Id, Index, Node, Numbers, Tag};

use crate::shape::{ListType, Shape};

#[derive(Clone, Copy, Default)]
struct Pairing {
    pair: Option<(Id, &'static Shape)>,
    children_paired: bool,
    unchanged: Option<bool>,
    /// The entry is stale unless this is [`Pairs::review`].
    review: u64,
}

#[derive(Default)]
pub(crate) struct Pairs {
    /// The new root, the old root and their shape; absent in a create.
    roots: Option<(Id, Id, &'static Shape)>,
    /// By node. Never cleared, since the items of a long `List` share one document and each is reviewed alone.
    entries: Vec<Pairing>,
    review: u64,
    forgives_nothing: bool,
}

impl Pairs {
    pub fn reset(&mut self, roots: Option<(Id, Id, &'static Shape)>) {
        self.roots = roots;
        self.review += 1;
        self.forgives_nothing = false;
    }

    /// Until the next reset, values are paired only for transition rules.
    pub fn forgive_nothing(&mut self) {
        self.forgives_nothing = true;
    }

    #[inline]
    pub fn held_bytes(&self) -> usize {
        self.entries.capacity() * size_of::<Pairing>()
    }

    fn entry(&mut self, id: Id) -> &mut Pairing {
        let entry = &mut self.entries[id as usize];
        if entry.review != self.review {
            *entry = Pairing { review: self.review, ..Pairing::default() };
        }
        entry
    }

    #[inline]
    pub fn is_update(&self) -> bool {
        self.roots.is_some()
    }

    /// The counterpart of `node`, found through properties, map keys and map-list keys.
    pub fn old<'a>(&mut self, node: Node<'a>) -> Option<Node<'a>> {
        self.pair(node).map(|(old, _)| old)
    }

    /// Whether an update is forgiven a fault at `node`: the nearest value with a counterpart equals it.
    pub fn forgives(&mut self, node: Node<'_>) -> bool {
        if self.forgives_nothing {
            return false;
        }
        let Some(nearest) = node.ancestors().find(|&above| self.pair(above).is_some()) else { return false };
        // The root and its metadata hold fields that have no schema, and the server exempts the type fields.
        let at_top = nearest.parent().is_none_or(|parent| {
            parent.parent().is_none() && matches!(nearest.key(), "apiVersion" | "kind" | "metadata")
        });
        !at_top && self.unchanged(nearest)
    }

    fn pair<'a>(&mut self, node: Node<'a>) -> Option<(Node<'a>, &'static Shape)> {
        let (new_root, old_root, root_shape) = self.roots?;
        let doc = node.document();
        if self.entries.len() < doc.node_count() {
            self.entries.resize(doc.node_count(), Pairing::default());
        }
        self.entry(new_root).pair = Some((old_root, root_shape));
        if let Some(parent) = node.parent().filter(|parent| !self.entry(parent.id()).children_paired) {
            self.entry(parent.id()).children_paired = true;
            if let Some((old, shape)) = self.pair(parent).filter(|(old, _)| old.tag() == parent.tag()) {
                self.pair_children(parent, old, shape);
            }
        }
        self.entry(node.id()).pair.map(|(old, shape)| (doc.node(old), shape))
    }

    fn pair_children<'a>(&mut self, new: Node<'a>, old: Node<'a>, shape: &'static Shape) {
        if new.tag() == Tag::Object {
            for member in new.children() {
                let pair = old.find(member.key()).map(Node::id).zip(shape.member(member.key()));
                self.entry(member.id()).pair = pair;
            }
        } else if let ListType::Map(keys) = shape.list {
            let index = Index::new(old, ByKeys(keys, Numbers::ByType));
            let is_key = |value: Node<'_>| !matches!(value.tag(), Tag::Null | Tag::List | Tag::Object);
            for item in new.children().filter(|item| keys.iter().all(|key| item.get(key).is_some_and(is_key))) {
                self.entry(item.id()).pair = index.find(item).map(Node::id).zip(shape.items);
            }
        }
    }

    fn unchanged(&mut self, node: Node<'_>) -> bool {
        let Some((old, shape)) = self.pair(node) else { return false };
        if let Some(known) = self.entry(node.id()).unchanged {
            return known;
        }
        let by_pairs = node.tag() == Tag::Object || node.tag() == Tag::List && matches!(shape.list, ListType::Map(_));
        let unchanged = if by_pairs {
            node.tag() == old.tag() && node.len() == old.len() && node.children().all(|child| self.unchanged(child))
        } else {
            node.equals(old, Numbers::ByType)
        };
        self.entry(node.id()).unchanged = Some(unchanged);
        unchanged
    }
}
