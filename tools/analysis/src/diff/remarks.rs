//! The changes at one place that refuse nothing, and so need neither a proof nor an example.

use crdc_codegen::keywords::{LIST_TYPE, MAP_KEYS, MAP_TYPE};
use crdc_codegen::model::ListKind;
use crdc_codegen::plan::validators::Shape;
use crdc_codegen::tree::Tree;
use crdc_core::support::Presence;

use super::comparison::Comparison;
use super::finding::{Finding, Harm, Level, Victim};
use super::logic::values::{both_same, parse_json};
use super::logic::{Kinds, Members, Path, Site, enumeration};
use super::wording::{Change, quoted, quoted_all};

pub(super) fn at(comparison: &Comparison<'_, '_>, path: &Path, old: Site<'_>, new: Site<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut add = |harm, field: &Path, keyword: &str, words: String| {
        let change = Change { words, field: field.clone(), ..Change::of_keyword(comparison, path, keyword) };
        findings.push(comparison.finding(harm, change));
    };
    let was_required = presence(comparison.old.root(), path) == Some(Presence::Required);
    if let Some(words) = default(old, new, was_required) {
        add(Harm::Default, path, "default", words);
    }
    if old.is_implied {
        return findings;
    }
    if let Some((keyword, words)) = ownership(old.shape, new.shape) {
        add(Harm::Ownership, path, keyword, words);
    }
    for (keyword, words) in surprises(old, new).into_iter().filter(|_| !new.is_implied) {
        add(Harm::Reader, path, keyword, words);
    }
    for name in old.expected_names().filter(|name| old.presence(name) == Presence::Required) {
        if new.presence(name) == Presence::Optional && new.member(name).is_some() {
            let words = "the field is no longer required, so readers may find it missing".to_owned();
            add(Harm::Reader, &path.field(name), "required", words);
        }
    }
    findings
}

/// `None` unless `path` is that of a member.
pub(super) fn presence(root: Site<'_>, path: &Path) -> Option<Presence> {
    let (parent, key) = path.split_last()?;
    Some(root.at(&parent)?.presence(key.as_name()?))
}

/// Without the defaults below it, which are compared where they stand.
pub(super) fn written_default(site: Site<'_>) -> Option<Tree> {
    parse_json(site.shape.default.as_ref()?)
}

/// Nothing could depend on the field before, so its default is only a note.
pub(super) fn on_new_field(comparison: &Comparison<'_, '_>, path: &Path) -> Option<Finding> {
    let default = written_default(comparison.new.root().at(path)?)?;
    let words =
        format!("the new field has the default {}, which stored objects show when they are read", quoted(&default));
    let finding =
        comparison.finding(Harm::Default, Change { words, ..Change::of_keyword(comparison, path, "default") });
    Some(Finding { level: Level::Note, hurts: vec![Victim::Readers], ..finding })
}

fn default(old: Site<'_>, new: Site<'_>, was_required: bool) -> Option<String> {
    match (&written_default(old), &written_default(new)) {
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

fn ownership(old: &Shape, new: &Shape) -> Option<(&'static str, String)> {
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
    let [from, to] = [old, new].map(|shape| name(&shape.list));
    if from != to {
        let keyword =
            if matches!((&old.list, &new.list), (ListKind::Map(_), ListKind::Map(_))) { MAP_KEYS } else { LIST_TYPE };
        return Some((keyword, format!("the list was {from} and is {to}; {}", merging(new.list == ListKind::Atomic))));
    }
    if old.atomic != new.atomic {
        let [from, to] = [old, new].map(|shape| if shape.atomic { "atomic" } else { "granular" });
        return Some((MAP_TYPE, format!("the object was {from} and is {to}; {}", merging(new.atomic))));
    }
    None
}

/// What a program that was written for the old schema does not expect.
fn surprises(old: Site<'_>, new: Site<'_>) -> Vec<(&'static str, String)> {
    let mut all = Vec::new();
    let known = Members::new(enumeration(old));
    let members = enumeration(new);
    let added: Vec<_> = members.iter().filter(|member| !known.contains(member)).collect();
    if !known.values.is_empty() && members.is_empty() {
        all.push(("enum", "the enum is gone, so readers may meet any value".to_owned()));
    } else if !known.values.is_empty() && !added.is_empty() {
        all.push(("enum", format!("the enum gains {}, which readers may not know", quoted_all(&added))));
    }
    if !Kinds::of(old.shape.ty).includes(Kinds::of(new.shape.ty)) {
        all.push(("type", "the type is wider, so readers may fail to decode the field".to_owned()));
    }
    if new.shape.nullable && !old.shape.nullable {
        all.push(("nullable", "the field is now nullable, so readers may meet null".to_owned()));
    }
    if let (Some(old), Some(new)) = (old.reference(), new.reference())
        && (old.to != new.to || old.key != new.key)
    {
        all.push(("", "the reference has other targets, so it may resolve to another value".to_owned()));
    }
    all
}
