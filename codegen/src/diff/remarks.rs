//! The changes at one place that refuse nothing, and so need neither a proof nor an example.

use super::alike;
use super::comparison::Comparison;
use super::finding::{Finding, Harm, Level, Victim};
use super::logic::values::{both_same, same};
use super::logic::{Kinds, Path, Site};
use super::wording::{Change, quoted, quoted_all};
use crate::keywords::{LIST_TYPE, MAP_KEYS, MAP_TYPE};
use crate::model::{ListKind, Schema};

pub(super) fn at(comparison: &Comparison<'_, '_>, path: &Path, old: Site<'_>, new: Site<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut add = |harm, field: &Path, keyword: &str, words: String| {
        let change = Change { words, field: field.clone(), ..Change::of_keyword(comparison, path, keyword) };
        findings.push(comparison.finding(harm, change));
    };
    let was_required = path.split_last().is_some_and(|(parent, _)| {
        let parent_schema = comparison.old.root().at(&parent).map(|site| site.schema);
        parent_schema.is_some_and(|schema| schema.required.iter().any(|name| parent.field(name) == *path))
    });
    if let Some(words) = default(old.schema, new.schema, was_required) {
        add(Harm::Default, path, "default", words);
    }
    if old.is_implied || old.schema.marks_only || new.schema.marks_only {
        return findings;
    }
    if let Some((keyword, words)) = ownership(old.schema, new.schema) {
        add(Harm::Ownership, path, keyword, words);
    }
    for (keyword, words) in surprises(old.schema, new.schema).into_iter().filter(|_| !new.is_implied) {
        add(Harm::Reader, path, keyword, words);
    }
    for name in old.schema.required.iter().filter(|name| !new.schema.requires(name)) {
        if new.member(name).is_some_and(|member| member.schema.default.is_none()) {
            let words = "the field is no longer required, so readers may find it missing".to_owned();
            add(Harm::Reader, &path.field(name), "required", words);
        }
    }
    findings
}

/// Nothing could depend on the field before, so its default is only a note.
pub(super) fn on_new_field(comparison: &Comparison<'_, '_>, path: &Path) -> Option<Finding> {
    let default = comparison.new.root().at(path)?.schema.default.as_ref()?;
    let words =
        format!("the new field has the default {}, which stored objects show when they are read", quoted(default));
    let finding =
        comparison.finding(Harm::Default, Change { words, ..Change::of_keyword(comparison, path, "default") });
    Some(Finding { level: Level::Note, hurts: vec![Victim::Readers], ..finding })
}

fn default(old: &Schema, new: &Schema, was_required: bool) -> Option<String> {
    match (&old.default, &new.default) {
        (old, new) if both_same(old.as_ref(), new.as_ref()) => None,
        (Some(old), Some(new)) => Some(format!(
            "the default goes from {} to {}; a manifest that leaves the field out gets the new one, also when it replaces a stored object",
            quoted(old),
            quoted(new)
        )),
        (Some(old), None) => Some(format!(
            "the default {} is gone; a manifest that leaves the field out is stored without it, or refused if it is needed",
            quoted(old)
        )),
        (None, Some(new)) if !was_required => Some(format!(
            "the field gains the default {}; stored objects that lack it show it as soon as they are read",
            quoted(new)
        )),
        (None, _) => None,
    }
}

fn ownership(old: &Schema, new: &Schema) -> Option<(&'static str, String)> {
    let merging = |is_whole| {
        if is_whole {
            "server-side apply now replaces it whole, so managers that shared it conflict or drop each other's parts"
        } else {
            "server-side apply now merges it by other parts than those that stored objects record as owned"
        }
    };
    let name = |list: &ListKind| match list {
        ListKind::Atomic => "atomic".to_owned(),
        ListKind::Set => "a set".to_owned(),
        ListKind::Map(keys) => {
            let mut keys = keys.clone();
            keys.sort();
            format!("a map by `{}`", keys.join("`, `"))
        }
    };
    let [from, to] = [old, new].map(|schema| name(&schema.list));
    if from != to {
        let keyword =
            if matches!((&old.list, &new.list), (ListKind::Map(_), ListKind::Map(_))) { MAP_KEYS } else { LIST_TYPE };
        return Some((keyword, format!("the list was {from} and is {to}; {}", merging(new.list == ListKind::Atomic))));
    }
    if old.atomic != new.atomic {
        let [from, to] = [old, new].map(|schema| if schema.atomic { "atomic" } else { "granular" });
        return Some((MAP_TYPE, format!("the object was {from} and is {to}; {}", merging(new.atomic))));
    }
    None
}

/// What a program that was written for the old schema does not expect.
fn surprises(old: &Schema, new: &Schema) -> Vec<(&'static str, String)> {
    let mut all = Vec::new();
    let added: Vec<_> =
        new.enumeration.iter().filter(|it| !old.enumeration.iter().any(|known| same(known, it))).collect();
    if !old.enumeration.is_empty() && new.enumeration.is_empty() {
        all.push(("enum", "the enum is gone, so readers may meet any value".to_owned()));
    } else if !old.enumeration.is_empty() && !added.is_empty() {
        all.push(("enum", format!("the enum gains {}, which readers may not know", quoted_all(&added))));
    }
    if !Kinds::of(old.ty).includes(Kinds::of(new.ty)) {
        all.push(("type", "the type is wider, so readers may fail to decode the field".to_owned()));
    }
    if new.nullable && !old.nullable {
        all.push(("nullable", "the field is now nullable, so readers may meet null".to_owned()));
    }
    if let (Some(old), Some(new)) = (&old.reference, &new.reference)
        && !alike::targets(old, new)
    {
        all.push(("", "the reference has other targets, so it may resolve to another value".to_owned()));
    }
    all
}
