//! Duplicates in lists of type `set` and `map`.

use std::collections::HashSet;

use crate::document::{Index, Node, Numbers, Tag, write_string};
use crate::fault::Stage;
use crate::findings::Findings;
use crate::keywords::shown;
use crate::shape::Shape;
use crate::verdict::{Cause, Reason};

pub(super) fn check(list: Node<'_>, shape: &'static Shape, root: &'static Shape, findings: &mut Findings) {
    let keys = shape.map_keys();
    let misfit = |item: &Node<'_>| !keys.is_empty() && !matches!(item.tag(), Tag::Object | Tag::Null);
    if let Some(item) = list.children().find(misfit) {
        let cause = Cause::invalid(root.path_to(item), shown(item), "must be an object for an array of list-type map");
        return findings.refuse(Stage::Uniqueness, item, cause);
    }
    if list.len() < 2 {
        return;
    }
    let index = Index::new(list, keys);
    let mut reported = None;
    for item in list.children().skip(1) {
        // The server compares lone scalars as Go values, and all else as JSON text.
        let numbers =
            if keys.len() == 1 || keys.is_empty() && item.is_empty() { Numbers::ByType } else { Numbers::ByValue };
        if let Some(first) = index.find(item, numbers).filter(|first| first.id() != item.id())
            && reported.get_or_insert_with(HashSet::new).insert(first.id())
        {
            let value = if keys.is_empty() { shown(item) } else { key_object(item, keys) };
            findings.refuse(Stage::Uniqueness, item, Cause::new(root.path_to(item), Reason::Duplicate, value, ""));
        }
    }
}

#[cold]
fn key_object(item: Node<'_>, keys: &[&str]) -> String {
    let mut members: Vec<_> = keys.iter().filter_map(|key| item.get(key)).collect();
    members.sort_by_key(|member| member.key());
    let pair = |member: &Node<'_>| {
        let mut key = String::new();
        write_string(&mut key, member.key());
        format!("{key}:{}", member.to_go_json())
    };
    format!("{{{}}}", members.iter().map(pair).collect::<Vec<_>>().join(","))
}
