//! Reading a list or a map, whether it is in the object or was built by a rule.

use crdc_document::Node;

use super::names::escape;
use super::ordering::key_order;
use super::value::{List, Map};
use super::{Access, Res, Val};
use crate::metadata::SEEN_BY_RULES;
use crate::shape::{ANY, ListType, STRING, Shape};

impl<'a> List<'a> {
    pub(super) fn len(self) -> usize {
        match self {
            Self::Stored(node, _) => node.len(),
            Self::Extended(items, _) | Self::Built(items) => items.len(),
        }
    }

    /// Whether the server holds it in a type of its own, which is stricter than CEL's lists.
    pub(super) fn is_from_object(self) -> bool {
        !matches!(self, Self::Built(_))
    }

    pub(super) fn list_type(self) -> &'static ListType {
        match self {
            Self::Stored(_, shape) => &shape.list,
            Self::Extended(_, list_type) => list_type,
            Self::Built(_) => &ListType::Atomic,
        }
    }

    pub(super) fn get(self, index: usize) -> Option<Res<'a>> {
        match self {
            Self::Stored(node, shape) => node.item(index).map(|item| item.value(shape.items.unwrap_or(&ANY))),
            Self::Extended(items, _) | Self::Built(items) => items.get(index).copied().map(Val::usable),
        }
    }

    /// An item that cannot be read is an error only for whoever uses it.
    pub(super) fn iter(self) -> impl Iterator<Item = Res<'a>> {
        let (mut stored, shape, built) = match self {
            Self::Stored(node, shape) => (Some(node.children()), shape.items.unwrap_or(&ANY), &[][..]),
            Self::Extended(items, _) | Self::Built(items) => (None, &ANY, items),
        };
        std::iter::from_fn(move || Some(stored.as_mut()?.next()?.value(shape)))
            .chain(built.iter().copied().map(Val::usable))
    }
}

impl<'a> Map<'a> {
    pub(super) fn len(self) -> usize {
        match self {
            Self::Stored(node, _) => node.len(),
            Self::Built(entries) => entries.len(),
        }
    }

    pub(super) fn get(self, key: Val<'a>) -> Res<'a, Option<Val<'a>>> {
        let (node, shape) = match self {
            Self::Stored(node, shape) => (node, shape),
            Self::Built(entries) => {
                let found = entries.binary_search_by(|entry| key_order(entry.0, key)).ok();
                return found.map(|position| entries[position].1.usable()).transpose();
            }
        };
        let mut name = key.string()?;
        let is_object = shape.values.is_none();
        if is_object && name.contains("__") {
            let spelt = |known: &&str| escape(known).is_some_and(|spelling| spelling == name);
            name = shape.fields.iter().map(|field| field.0).find(spelt).unwrap_or(name);
        }
        let member = node.find(name).filter(|member| !(is_object && member.is_null()));
        member.zip(member_shape(shape, name)).map(|(member, shape)| member.value(shape)).transpose()
    }

    pub(super) fn iter(self) -> impl Iterator<Item = (Val<'a>, Res<'a>)> {
        let (mut stored, shape, built) = match self {
            Self::Stored(node, shape) => (Some(node.children()), shape, &[][..]),
            Self::Built(entries) => (None, &ANY, entries),
        };
        let next_stored = move || {
            let typed = |member: Node<'a>| Some((member, member_shape(shape, member.key())?));
            let (member, shape) = stored.as_mut()?.find_map(typed)?;
            Some((Val::String(member.key()), member.value(shape)))
        };
        std::iter::from_fn(next_stored).chain(built.iter().map(|&(key, value)| (key, value.usable())))
    }
}

pub(super) fn member_shape(shape: &'static Shape, name: &str) -> Option<&'static Shape> {
    match name {
        "apiVersion" | "kind" if shape.resource => Some(&STRING),
        "metadata" if shape.resource => Some(&SEEN_BY_RULES),
        _ => shape.member(name),
    }
}
