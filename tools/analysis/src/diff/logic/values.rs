//! Trees as plain JSON values, which were written nowhere.

use std::cmp::Ordering;
use std::collections::HashMap;

use crdc_codegen::diagnostics::Place;
use crdc_codegen::tree::{Entry, Tree, Value};
use crdc_document::Document;

pub(crate) fn tree(value: Value) -> Tree {
    Tree { value, at: Place::default() }
}

/// For JSON that crdc wrote.
pub fn parse_json(json: &str) -> Option<Tree> {
    let mut doc = Document::new();
    let root = doc.parse_json_str(json).ok()?;
    Tree::from_node(doc.node(root), Place::default(), usize::MAX)
}

pub(crate) fn text(text: impl Into<String>) -> Tree {
    tree(Value::String(text.into()))
}

pub(crate) fn entry(key: &str, value: Tree) -> Entry {
    Entry { key: key.to_owned(), at: value.at, value }
}

/// Unlike [`Tree::get`], this finds a null.
pub(crate) fn member<'t>(object: &'t Tree, name: &str) -> Option<&'t Tree> {
    object.entries().iter().find(|entry| entry.key == name).map(|entry| &entry.value)
}

/// Adds a member to an object, or replaces it.
pub(crate) fn set_member(object: &mut Tree, name: &str, value: Tree) {
    let Value::Map(entries) = &mut object.value else { return };
    match entries.iter_mut().find(|entry| entry.key == name) {
        Some(known) => known.value = value,
        None => entries.push(entry(name, value)),
    }
}

pub(crate) fn number(value: &Tree) -> Option<f64> {
    match value.value {
        Value::Int(int) => Some(int as f64),
        Value::Float(float) => Some(float),
        _ => None,
    }
}

/// Exact even for an integer that no float holds.
pub(crate) fn compare(value: &Tree, limit: f64) -> Option<Ordering> {
    match value.value {
        Value::Int(int) if limit.fract() == 0.0 => Some(i128::from(int).cmp(&(limit as i128))),
        _ => number(value)?.partial_cmp(&limit),
    }
}

/// In characters, items or members.
pub(crate) fn size(value: &Tree) -> Option<usize> {
    match &value.value {
        Value::String(text) => Some(text.chars().count()),
        Value::List(items) => Some(items.len()),
        Value::Map(entries) => Some(entries.len()),
        _ => None,
    }
}

/// The number of values in it, itself included.
pub(crate) fn extent(value: &Tree) -> usize {
    let below = value.items().iter().chain(value.entries().iter().map(|entry| &entry.value));
    1 + below.map(extent).sum::<usize>()
}

/// Numbers count by value, and members in any order.
pub(crate) fn same(a: &Tree, b: &Tree) -> bool {
    match (&a.value, &b.value) {
        (Value::Null, Value::Null) => true,
        (Value::Bool(a), Value::Bool(b)) => a == b,
        (Value::Int(a), Value::Int(b)) => a == b,
        (Value::String(a), Value::String(b)) => a == b,
        (Value::List(a), Value::List(b)) => same_items(a, b),
        (Value::Map(entries), Value::Map(others)) if entries.len() == others.len() => {
            let others: HashMap<_, _> = others.iter().map(|entry| (&entry.key, &entry.value)).collect();
            entries.iter().all(|entry| both_same(Some(&entry.value), others.get(&entry.key).copied()))
        }
        _ => number(a).is_some() && number(a) == number(b),
    }
}

fn same_items(a: &[Tree], b: &[Tree]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(a, b))
}

/// Two absent values are the same too.
pub(crate) fn both_same(a: Option<&Tree>, b: Option<&Tree>) -> bool {
    match (a, b) {
        (Some(a), Some(b)) => same(a, b),
        (a, b) => a.is_none() && b.is_none(),
    }
}

/// A whole float is written without its point, and so is read back as an integer.
pub(crate) fn as_stored(value: Tree) -> Tree {
    match value.value {
        Value::Float(float) if float.fract() == 0.0 && float.abs() < i64::MAX as f64 => tree(Value::Int(float as i64)),
        _ => value,
    }
}

/// Equal for values that are the [`same`].
pub(crate) fn spelling(value: &Tree) -> String {
    match value.value {
        Value::List(_) | Value::Map(_) => value.to_go_json(),
        Value::Float(_) => as_stored(value.clone()).to_json(),
        _ => value.to_json(),
    }
}

/// What tells the items of a set, or of a list with these keys, apart.
pub(crate) fn identity(item: &Tree, keys: &[String]) -> String {
    if keys.is_empty() {
        return item.to_go_json();
    }
    let parts: Vec<_> = keys.iter().map(|key| member(item, key).map(Tree::to_json).unwrap_or_default()).collect();
    parts.join(",")
}
