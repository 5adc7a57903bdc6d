//! `x-crdc-immutable`.

use crdc_document::{ByKeys, Index, Likeness, Node, Numbers, Tag};

use super::{Change, Enforcer, Path};
use crate::shape::{ANY, ListType, Shape};
use crate::verdict::Reason;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Forbid {
    Set,
    Unset,
    Change,
    AddItem,
    RemoveItem,
}

impl Forbid {
    pub const WHOLE: &'static [Self] = &[Self::Set, Self::Unset, Self::Change];
    /// Ends every denial of a change.
    pub const ADVICE: &'static str = "revert the change, or delete and recreate the object";

    /// As written in `forbid`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Set => "set",
            Self::Unset => "unset",
            Self::Change => "change",
            Self::AddItem => "add-item",
            Self::RemoveItem => "remove-item",
        }
    }

    pub fn explanation(self) -> &'static str {
        match self {
            Self::Set => "field is immutable and may not be set after creation",
            Self::Unset => "field is immutable and may not be removed",
            Self::Change => "field is immutable",
            Self::AddItem => "items may not be added",
            Self::RemoveItem => "items may not be removed",
        }
    }

    fn happened(self, change: Change<'_>) -> bool {
        match (self, change.new, change.old) {
            (Self::Set, Some(_), None) | (Self::Unset, None, Some(_)) => true,
            (Self::Change, Some(new), Some(old)) => !same(new, old, change.shape),
            (Self::AddItem, Some(has), lacks) | (Self::RemoveItem, lacks, Some(has)) => {
                has_extra(has, lacks, change.shape)
            }
            _ => false,
        }
    }
}

pub struct Immutable {
    pub forbid: &'static [Forbid],
    pub message: Option<&'static str>,
    /// `action: warn`.
    pub warn: bool,
}

impl Immutable {
    pub const WHOLE: Self = Self { forbid: Forbid::WHOLE, message: None, warn: false };
}

impl<'a> Enforcer<'a> {
    pub(super) fn immutable(&mut self, rule: &Immutable, change: Change<'a>, path: &Path<'_>) {
        let Some(forbidden) = rule.forbid.iter().find(|forbid| forbid.happened(change)) else { return };
        let explanation = rule.message.unwrap_or(forbidden.explanation());
        if rule.warn {
            self.warn(change, path, explanation);
        } else {
            self.deny(Reason::Forbidden, change, path, &format!("{explanation}; {}", Forbid::ADVICE));
        }
    }
}

/// Equality with numbers by value, null members as absent, and no order in set and map lists.
pub(super) fn same<'a>(a: Node<'a>, b: Node<'a>, shape: &'static Shape) -> bool {
    match (a.tag(), b.tag(), shape.items) {
        (Tag::Object, Tag::Object, _) => {
            let present = |object: Node<'a>| object.children().filter(|member| !member.is_null());
            present(a).count() == present(b).count()
                && present(a).all(|member| match (b.find(member.key()), shape.member(member.key())) {
                    (Some(other), Some(shape)) => same(member, other, shape),
                    (other, _) => other.is_some_and(|other| member.equals(other, Numbers::ByValue)),
                })
        }
        (Tag::List, Tag::List, Some(items)) if a.len() == b.len() => {
            a.children().zip(b.children()).all(|(a, b)| same(a, b, items))
                || !matches!(shape.list, ListType::Atomic) && all_in(a, b, shape) && all_in(b, a, shape)
        }
        _ => a.equals(b, Numbers::ByValue),
    }
}

/// Values of this shape that are the [`same`].
struct Whole(&'static Shape);

impl Likeness for Whole {
    fn fingerprint(&self, value: Node<'_>) -> u64 {
        match (value.tag(), self.0.items) {
            (Tag::Object, _) => {
                let mut sum = 0u64;
                for member in value.children().filter(|member| !member.is_null()) {
                    let content = match self.0.member(member.key()) {
                        Some(shape) => Self(shape).fingerprint(member),
                        None => member.fingerprint(Numbers::ByValue),
                    };
                    sum = sum.wrapping_add(value.hash((member.key(), content)));
                }
                sum
            }
            (Tag::List, Some(items)) => {
                let parts = value.children().map(|item| Self(items).fingerprint(item));
                let mut parts = bumpalo::collections::Vec::from_iter_in(parts, value.scratch());
                if !matches!(self.0.list, ListType::Atomic) {
                    parts.sort_unstable();
                    parts.dedup();
                }
                value.hash((value.len(), &parts[..]))
            }
            _ => value.fingerprint(Numbers::ByValue),
        }
    }

    fn same<'a>(&self, a: Node<'a>, b: Node<'a>) -> bool {
        same(a, b, self.0)
    }
}

/// Items are found by all that they hold, since keys alone can repeat.
fn all_in<'a>(items: Node<'a>, list: Node<'a>, shape: &'static Shape) -> bool {
    let index = Index::new(list, Whole(shape.items.unwrap_or(&ANY)));
    items.children().all(|item| index.find(item).is_some())
}

/// Whether `has` holds a key or an item that `lacks` does not.
fn has_extra<'a>(has: Node<'a>, lacks: Option<Node<'a>>, shape: &'static Shape) -> bool {
    if has.tag() == Tag::Object {
        let is_missing = |key| lacks.and_then(|other| other.find(key)).is_none_or(Node::is_null);
        return has.children().any(|member| !member.is_null() && is_missing(member.key()));
    }
    match (lacks, shape.list) {
        (None, _) => !has.is_empty(),
        (Some(other), ListType::Map(keys)) => {
            let index = Index::new(other, ByKeys(keys, Numbers::ByValue));
            has.children().any(|item| index.find(item).is_none())
        }
        (Some(other), _) => !all_in(has, other, shape),
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use crdc_document::Document;

    use super::*;

    const LONG: usize = 2000;

    struct Counted<'c, L>(L, &'c Cell<usize>);

    impl<L: Likeness> Likeness for Counted<'_, L> {
        fn fingerprint(&self, item: Node<'_>) -> u64 {
            self.0.fingerprint(item)
        }

        fn same<'a>(&self, a: Node<'a>, b: Node<'a>) -> bool {
            self.1.set(self.1.get() + 1);
            self.0.same(a, b)
        }
    }

    /// For finding each item of a list, and then its repeats.
    fn comparisons(likeness: impl Likeness, item: impl Fn(usize) -> String) -> usize {
        let mut doc = Document::new();
        let list = doc.parse_json_str(&format!("[{}]", (0..LONG).map(item).collect::<Vec<_>>().join(","))).unwrap();
        let count = Cell::new(0);
        let index = Index::new(doc.node(list), Counted(likeness, &count));
        assert!(doc.node(list).children().all(|item| index.find(item).is_some()));
        index.second_occurrences();
        count.get()
    }

    #[test]
    fn an_index_compares_each_item_a_few_times_however_alike_the_items_are() {
        let same_key = |number| format!(r#"{{"name": "a", "deep": {{"numbers": [-1, {number}]}}}}"#);
        assert_eq!(comparisons(Whole(&ANY), same_key), LONG);
        assert!(comparisons(ByKeys(&["name"], Numbers::ByValue), same_key) <= 3 * LONG);
        assert!(comparisons(Whole(&ANY), |_| "1".to_owned()) <= 3 * LONG);
    }
}
