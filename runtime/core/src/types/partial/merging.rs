//! A kind's list and map types: what server-side apply takes whole, and what it takes apart.

use crate::types::Json;

/// The name of a list's key, and its default as JSON.
type Key = (&'static str, Option<&'static str>);

pub enum Merging {
    /// Objects by member, and lists whole, all the way down.
    Plain,
    Atomic,
    /// A list whose items are their own keys.
    Set,
    /// A list with its keys, and the merging of its items.
    Keyed(&'static [Key], &'static Merging),
    /// An object, with those of its members that are not plain.
    Fields(&'static [(&'static str, Merging)]),
    Values(&'static Merging),
    /// An `ObjectMeta`.
    Metadata,
}

const METADATA: Merging = Merging::Fields(&[
    ("finalizers", Merging::Set),
    ("ownerReferences", Merging::Keyed(&[("uid", None)], &Merging::Atomic)),
]);

impl Merging {
    pub(super) fn member(&self, key: &str) -> &Self {
        match self {
            Self::Fields(fields) => fields.iter().find(|(name, _)| *name == key).map_or(&Self::Plain, |(_, own)| own),
            Self::Values(values) => values,
            Self::Metadata => METADATA.member(key),
            _ => &Self::Plain,
        }
    }

    pub(super) fn items(&self) -> &Self {
        if let Self::Keyed(_, items) = self { items } else { &Self::Atomic }
    }

    /// Whether the members or items of `value` are owned one by one.
    pub(super) fn takes_apart(&self, value: &Json) -> bool {
        match self {
            Self::Atomic => false,
            Self::Set | Self::Keyed(..) => value.is_array(),
            Self::Plain | Self::Fields(_) | Self::Values(_) | Self::Metadata => value.is_object(),
        }
    }

    /// What tells `item` from the others in its list: an object of its keys, or else its value.
    pub(super) fn identity(&self, item: &Json) -> Json {
        let Self::Keyed(keys, _) = self else { return item.clone() };
        let key_value = |&(name, default): &Key| match item.get(name) {
            Some(value) => Some((name, value.clone())),
            None => Some((name, serde_json::from_str(default?).ok()?)),
        };
        keys.iter().filter_map(key_value).collect()
    }
}
