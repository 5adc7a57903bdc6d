//! Duplicates in lists of type `set` and `map`.

use crdc_document::{ByKeys, Index, Likeness, Node, Numbers, Tag};

use crate::fault::{Fault, Stage};
use crate::release::Release;
use crate::shape::Shape;
use crate::tally::Tally;
use crate::verdict::{Cause, Reason};
use crate::wording::{shown, shown_members};

pub(crate) fn check(list: Node<'_>, shape: &'static Shape, root: &'static Shape, tally: &mut Tally) {
    let keys = shape.map_keys();
    let release = tally.release();
    let misfit = |item: &Node<'_>| !keys.is_empty() && !matches!(item.tag(), Tag::Object | Tag::Null);
    if let Some(item) = list.children().find(misfit) {
        let detail = "must be an object for an array of list-type map";
        let cause = Cause::invalid(root.path_to(item), shown(item, release), detail);
        return tally.refuse(Stage::Uniqueness, item, cause);
    }
    if list.len() < 2 {
        return;
    }
    // The server compares lone scalars as Go values, and all else as JSON text.
    let repeated = match keys {
        [] => Index::new(list, InSet).second_occurrences(),
        [_] => Index::new(list, ByKeys(keys, Numbers::ByType)).second_occurrences(),
        _ => Index::new(list, ByKeys(keys, Numbers::ByValue)).second_occurrences(),
    };
    for item in repeated {
        if tally.faults.wants(Stage::Uniqueness, item, Reason::Duplicate) {
            let value = if keys.is_empty() { shown(item, release) } else { key_object(item, keys, release) };
            let cause = Cause::new(root.path_to(item), Reason::Duplicate, value, "");
            tally.faults.list(Fault::new(Stage::Uniqueness, item, cause));
        }
    }
}

struct InSet;

impl InSet {
    #[inline]
    fn numbers(item: Node<'_>) -> Numbers {
        if item.is_empty() { Numbers::ByType } else { Numbers::ByValue }
    }
}

impl Likeness for InSet {
    fn fingerprint(&self, item: Node<'_>) -> u64 {
        item.fingerprint(Self::numbers(item))
    }

    #[inline]
    fn same<'a>(&self, a: Node<'a>, b: Node<'a>) -> bool {
        a.equals(b, Self::numbers(b))
    }
}

#[cold]
fn key_object(item: Node<'_>, keys: &[&str], release: Release) -> String {
    let mut members: Vec<_> = keys.iter().filter_map(|key| item.get(key)).collect();
    members.sort_by_key(|member| member.key());
    shown_members(&members, release)
}
