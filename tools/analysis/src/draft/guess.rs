//! Whether a field that is gone and one that is new may be the same, and how the one becomes the other.

use crdc_codegen::model::conversion::ELEMENT;
use crdc_codegen::model::{ListKind, Schema};
use crdc_codegen::tree::Tree;
use crdc_core::support::Type;
use crdc_document::closest;
use crdc_document::yaml::print::escaped;

use super::{Field, is_alike};

pub(super) struct Guess {
    /// The higher, the likelier.
    pub score: usize,
    /// What the entry has after `from` and `to`.
    pub keys: String,
    pub why: &'static str,
    pub below: Below,
}

/// What the entry pairs.
pub(super) enum Below {
    /// The two fields.
    Alike,
    /// The items or the values of either. `key` holds a map's key in an item.
    Elements {
        key: Option<String>,
    },
    Nothing,
}

pub(super) fn of(old: &Field<'_>, new: &Field<'_>) -> Option<Guess> {
    let shared = old.path.iter().filter(|name| new.path.contains(name)).count();
    let is_near = old.path.first() == new.path.first();
    let (likeness, why) = likeness(old, new).filter(|_| is_near)?;
    let (keys, below) = codec(old, new)?;
    let size = old.schema.content().count().min(new.schema.content().count());
    Some(Guess { score: likeness * 100 + size * 10 + shared, keys, why, below })
}

fn likeness(old: &Field<'_>, new: &Field<'_>) -> Option<(usize, &'static str)> {
    let [a, b] = [old, new].map(|field| field.name().to_lowercase());
    let in_common = old.schema.content().filter(|(name, _)| new.schema.property(name).is_some()).count();
    let fields = old.schema.content().count().max(new.schema.content().count());
    let has_same_fields = in_common > 0 && 2 * in_common >= fields;
    let is_sibling = old.path[..old.path.len() - 1] == new.path[..new.path.len() - 1];
    let [old_members, new_members] = [old, new].map(|field| field.schema.enumeration.len());
    let is_in_parent =
        new.path.iter().rev().nth(1).is_some_and(|parent| a.len() > 3 && parent.to_lowercase().starts_with(&a));
    if a == b && (fields == 0 || in_common > 0) {
        Some((5, "the same name"))
    } else if a.len().min(b.len()) > 3 && (a.contains(&b) || b.contains(&a) || closest(&a, [b.as_str()]).is_some()) {
        let is_unit = a.trim_end_matches("seconds") == b.trim_end_matches("seconds");
        ((is_sibling || is_unit) && fields == 0 || has_same_fields).then_some((3 + usize::from(is_unit), "a like name"))
    } else if has_same_fields && in_common > 1 {
        Some((2, "like fields"))
    } else if is_in_parent && b == "name" {
        Some((1, "the name in a reference"))
    } else {
        (is_sibling && old_members > 1 && old_members == new_members).then_some((1, "as many values, in their order"))
    }
}

fn codec(old: &Field<'_>, new: &Field<'_>) -> Option<(String, Below)> {
    let [a, b] = [old.schema, new.schema];
    if is_alike(a, b) {
        return Some((values(a, b).unwrap_or_default(), Below::Alike));
    }
    let in_seconds = |field: &Field<'_>| field.schema.ty == Type::Integer && field.name().ends_with("Seconds");
    if a.ty == Type::String && in_seconds(new) || b.ty == Type::String && in_seconds(old) {
        return Some((", as: seconds".to_owned(), Below::Nothing));
    }
    let [other, list] = if b.ty == Type::Array { [a, b] } else { [b, a] };
    let item = list.items.as_deref().filter(|_| other.ty != Type::Array)?;
    match other.below(ELEMENT) {
        None => is_alike(other, item).then(|| (", as: list".to_owned(), Below::Elements { key: None })),
        Some(values) => entries(values, list, item),
    }
}

/// For two enums of strings that have as many members, and none in common.
fn values(old: &Schema, new: &Schema) -> Option<String> {
    let [old, new] = [old, new].map(|it| it.enumeration.iter().filter_map(Tree::as_str).collect::<Vec<_>>());
    if old.is_empty() || old.len() != new.len() || old.iter().any(|member| new.contains(member)) {
        return None;
    }
    let pairs: Vec<_> =
        old.iter().zip(new).map(|(old, new)| format!("{}: {}", escaped(old, '"'), escaped(new, '"'))).collect();
    Some(format!(", values: {{{}}}", pairs.join(", ")))
}

fn entries(values: &Schema, list: &Schema, item: &Schema) -> Option<(String, Below)> {
    let key = match &list.list {
        ListKind::Map(keys) if keys.len() == 1 => keys[0].as_str(),
        _ => ["name", "key"].into_iter().find(|name| item.property(name).is_some())?,
    };
    item.property(key).filter(|key| key.ty == Type::String)?;
    let keys = format!(", as: entries, key: {}", escaped(key, '"'));
    if values.is_struct() {
        return Some((keys, Below::Elements { key: Some(key.to_owned()) }));
    }
    let others: Vec<_> = item.content().filter(|(name, _)| *name != key).collect();
    match others[..] {
        [(name, value)] if is_alike(values, value) => {
            Some((format!("{keys}, value: {}", escaped(name, '"')), Below::Nothing))
        }
        _ => None,
    }
}
