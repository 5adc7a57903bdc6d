//! Putting back what a tree of [losses](super::losses) holds. Anyone may have written that tree.

use crdc_document::{Document, Id, Node, Tag};

use super::digest::{Digest, Label};
use super::losses::{KEYS, LIKENESS, ORDER};
use super::{IDENTITY, has_parts, likeness, shape_of, strays};
use crate::shape::{ANY, Shape};

/// Which of the kept values come back.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Admitted {
    /// Those of declared fields, if they have the right type.
    Declared,
    /// Those of undeclared fields too.
    WellTyped,
    Anything,
}

/// `content` is not to be used again.
pub(super) fn into_root(doc: &mut Document, tree: Id, content: Id, shape: &'static Shape, admitted: Admitted) -> Id {
    doc.retain(tree, |member| !IDENTITY.contains(&member.key()));
    Restorer { doc, admitted, scratch: String::new() }.members(tree, content, shape, Restorer::value)
}

struct Restorer<'d> {
    doc: &'d mut Document,
    admitted: Admitted,
    scratch: String,
}

/// From a part of the tree and what stands at its place, to what is to stand there.
type Mend<'d> = fn(&mut Restorer<'d>, Id, Option<Id>, &'static Shape) -> Option<Id>;

impl<'d> Restorer<'d> {
    fn value(&mut self, tree: Id, current: Option<Id>, shape: &'static Shape) -> Option<Id> {
        match (self.doc.node(tree).tag(), current.map(|current| (current, self.doc.node(current).tag()))) {
            (Tag::List, _) => self.leaf(tree, current, shape),
            (Tag::Object, Some((object, Tag::Object))) if has_parts(shape) => {
                Some(self.members(tree, object, shape, Self::value))
            }
            (Tag::Object, Some((list, Tag::List))) => Some(self.items(tree, list, shape)),
            _ => current,
        }
    }

    fn leaf(&mut self, leaf: Id, current: Option<Id>, shape: &'static Shape) -> Option<Id> {
        let mut parts = self.doc.node(leaf).children();
        let seen = parts.next().and_then(Node::as_str);
        let kept = parts.next().map(Node::id);
        let is_unedited = |seen| {
            let value = current.map(|value| self.doc.node(value));
            value.is_some() && Digest::parse(seen) == Some(Digest::of_values([value], &mut self.scratch))
        };
        match (seen.map(is_unedited), kept) {
            (None, Some(kept)) => self.fill(kept, current, shape),
            (Some(true), Some(kept)) => self.fill(kept, None, shape).or(current),
            (Some(true), None) => None,
            _ => current,
        }
    }

    /// An object that the other version lacked may have come to be since, and then gets the members that it lacks.
    fn fill(&mut self, kept: Id, current: Option<Id>, shape: &'static Shape) -> Option<Id> {
        let Some(current) = current else {
            let value = self.doc.copy(kept);
            return match self.admitted {
                Admitted::Declared => strays::fitting(self.doc, value, shape),
                Admitted::WellTyped => strays::fitting(self.doc, value, shape).and(Some(value)),
                Admitted::Anything => Some(value),
            };
        };
        let are_objects = [kept, current].iter().all(|&value| self.doc.node(value).tag() == Tag::Object);
        Some(if are_objects && has_parts(shape) { self.members(kept, current, shape, Self::fill) } else { current })
    }

    /// A new object, since a wide one that has been searched must not change.
    fn members(&mut self, tree: Id, object: Id, shape: &'static Shape, mend: Mend<'d>) -> Id {
        let most = self.doc.node(object).len() + self.doc.node(tree).len();
        let mut members = Vec::with_capacity(most);
        let mut places = Vec::with_capacity(most);
        for member in self.doc.node(object).children() {
            places.push((self.doc.node(tree).find(member.key()).map(Node::id), Some(member.id())));
        }
        let absent = self.doc.node(tree).children().filter(|part| self.doc.node(object).find(part.key()).is_none());
        places.extend(absent.map(|part| (Some(part.id()), None)));
        for (part, current) in places {
            let stray = (self.admitted != Admitted::Declared).then_some(&ANY);
            let below = part.and_then(|part| shape_of(self.doc.node(part), shape).or(stray));
            let Some((part, below)) = part.zip(below) else {
                members.extend(current);
                continue;
            };
            if let Some(value) = mend(self, part, current, below) {
                self.doc.place_like(value, current.unwrap_or(part));
                members.push(value);
            }
        }
        let mended = self.doc.copy_member_alone(object);
        self.doc.set_children(mended, &members);
        mended
    }

    fn items(&mut self, tree: Id, list: Id, shape: &'static Shape) -> Id {
        let Some(item_shape) = shape.items else { return list };
        let branch = self.doc.node(tree);
        let strings = |name| branch.find(name).into_iter().flat_map(Node::children).filter_map(Node::as_str);
        // No list has that many keys, and each is looked up in every item.
        let keys: Vec<_> = strings(KEYS).take(item_shape.fields.len()).collect();
        let mut order: Vec<_> = strings(ORDER).filter_map(Label::parse).zip(0..).collect();
        let mut parts: Vec<_> =
            branch.children().filter_map(|part| Some((Label::parse(part.key())?, part.id()))).collect();
        order.sort_unstable();
        parts.sort_unstable();
        let mut places = Vec::new();
        let mut labels = Label::all(self.doc.node(list), &keys, &mut self.scratch);
        if let Some(features) = branch.find(LIKENESS) {
            likeness::relabel_edited(self.doc.node(list), &mut labels, features, &mut self.scratch);
        }
        for (label, item) in labels.into_iter().zip(self.doc.node(list).children()) {
            places.push((look_up(&order, label).unwrap_or(usize::MAX), look_up(&parts, label), item.id()));
        }
        places.sort_by_key(|place| place.0);
        let mut items = Vec::new();
        for (_, part, item) in places {
            items.push(part.and_then(|part| self.value(part, Some(item), item_shape)).unwrap_or(item));
        }
        let mended = self.doc.copy_member_alone(list);
        self.doc.set_children(mended, &items);
        mended
    }
}

fn look_up<T: Copy>(sorted: &[(Label, T)], label: Label) -> Option<T> {
    sorted.binary_search_by_key(&label, |entry| entry.0).ok().map(|position| sorted[position].1)
}
