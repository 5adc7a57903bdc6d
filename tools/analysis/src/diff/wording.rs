//! What changed, in words, and where on each side.

use std::collections::HashSet;

use crdc_codegen::cel::abridged;
use crdc_codegen::diagnostics::Place;
use crdc_codegen::keywords::{EMBEDDED, LIST_TYPE};
use crdc_codegen::model::{Rule, Schema};
use crdc_codegen::tree::Tree;
use crdc_core::support::{Forbid, Junctor, Type};

use super::comparison::Comparison;
use super::finding::{Finding, Harm};
use super::logic::values::same;
use super::logic::{Ground, Members, Path, Site, enumeration};

const MOST_LISTED: usize = 8;

pub(super) struct Change {
    pub field: Path,
    pub words: String,
    pub old: Place,
    pub new: Place,
}

impl Change {
    /// At the field, with no words yet.
    pub fn at(comparison: &Comparison<'_, '_>, path: &Path) -> Self {
        Self::of_keyword(comparison, path, "")
    }

    /// At the keyword, on each side that has it.
    pub fn of_keyword(comparison: &Comparison<'_, '_>, path: &Path, keyword: &str) -> Self {
        let [old, new] = [comparison.old, comparison.new].map(|side| side.keyword(path, keyword).1);
        Self { field: path.clone(), words: String::new(), old, new }
    }
}

pub(super) fn quoted(value: &Tree) -> String {
    match value.as_str() {
        Some(text) if !text.is_empty() => format!("`{}`", abridged(text)),
        _ => format!("`{}`", abridged(&value.to_json())),
    }
}

pub(super) fn quoted_all(values: &[&Tree]) -> String {
    let listed: Vec<_> = values.iter().take(MOST_LISTED).map(|value| quoted(value)).collect();
    match values.len() - listed.len() {
        0 => listed.join(", "),
        more => format!("{} and {more} more", listed.join(", ")),
    }
}

impl Comparison<'_, '_> {
    /// A finding that needs no proof.
    pub fn finding(&self, harm: Harm, change: Change) -> Finding {
        let location = self.new.definition.locate(change.new);
        Finding {
            version: self.new.version.name.clone(),
            field: change.field.spell(),
            old_location: Some(self.old.definition.locate(change.old)),
            ..Finding::new(&self.new.definition.crd.name, harm, location, change.words)
        }
    }
}

/// For a constraint of the new schema at `path`, which the old one does not have in that form.
pub(super) fn of_constraint(comparison: &Comparison<'_, '_>, path: &Path, source: &Ground) -> Change {
    let nothing = Schema::default();
    let [old, new] = [comparison.old, comparison.new].map(|side| side.schema(path).unwrap_or(&nothing));
    let at = |keyword, words: &str| Change { words: words.to_owned(), ..Change::of_keyword(comparison, path, keyword) };
    match source {
        Ground::Type => at("type", &of_type(comparison, path)),
        Ground::Keyword(keyword) => at(keyword, &of_keyword(comparison, path, keyword, new)),
        Ground::UnfitLimit(keyword) => at(
            keyword,
            &format!("`{keyword}` is now outside the range of the type and format, which refuses every number"),
        ),
        Ground::Junctor(junctor) => at(name_of(*junctor), &of_junctor(comparison, path, name_of(*junctor))),
        Ground::Required(name) => Change { field: path.field(name), ..at("required", "the field is now required") },
        Ground::Embedded => at(EMBEDDED, "the value must now be a resource, with a valid type and metadata"),
        Ground::Rule(position) => of_rule(&new.rules[*position], old, new, at("", "")),
        Ground::Unique => at(LIST_TYPE, "the items must now be unique, by value or by their keys"),
        Ground::Scale | Ground::Server => at("", "the scale subresource limits the fields that it reads"),
        Ground::Immutable => of_immutable(old, new, at("", "")),
        Ground::Exclusive(position) => {
            Change { new: new.exclusive[*position].at, ..at("", "a group of exclusive fields is new or stricter") }
        }
        Ground::Fixed(position) => {
            Change { new: new.exclusive[*position].at, ..at("", "the choice among exclusive fields is now fixed") }
        }
        Ground::Reference => of_reference(Some(old), Some(new), at("", "")),
        Ground::Siblings(name) => of_reference(old.property(name), new.property(name), at("", "")),
    }
}

fn of_type(comparison: &Comparison<'_, '_>, path: &Path) -> String {
    let [old, new] = [comparison.old, comparison.new].map(|side| side.root().at(path).map_or("any", type_name));
    if old == new { "null is no longer allowed".to_owned() } else { format!("the type goes from {old} to {new}") }
}

fn type_name(site: Site<'_>) -> &'static str {
    match site.shape.ty {
        Type::Any => "any",
        Type::IntOrString => "integer or string",
        ty => ty.name(),
    }
}

fn of_keyword(comparison: &Comparison<'_, '_>, path: &Path, keyword: &str, new: &Schema) -> String {
    let [before, after] = [comparison.old, comparison.new].map(|side| side.keyword(path, keyword).0);
    let bound = if keyword == "minimum" { new.minimum } else { new.maximum };
    match (keyword, before, after) {
        ("minimum" | "maximum", Some(before), Some(after))
            if same(before, after) && bound.is_some_and(|it| it.exclusive) =>
        {
            format!("`{keyword}` is now exclusive")
        }
        ("format", Some(before), Some(after)) if same(before, after) => "`format` is now enforced".to_owned(),
        (_, Some(before), Some(after)) if same(before, after) => format!("`{keyword}` now sees a new default"),
        ("enum", Some(_), _) => {
            let [old, new] = [comparison.old, comparison.new].map(|side| side.root().at(path).map(enumeration));
            let kept = Members::new(new.unwrap_or_default());
            let lost: Vec<_> = old.iter().flatten().filter(|member| !kept.contains(member)).collect();
            if lost.is_empty() {
                "`enum` has changed".to_owned()
            } else {
                format!("the enum loses {}", quoted_all(&lost))
            }
        }
        (_, Some(before), Some(after)) => format!("`{keyword}` goes from {} to {}", quoted(before), quoted(after)),
        (_, _, None) => format!("`{keyword}` is new"),
        (_, None, Some(after)) => format!("`{keyword}` is new: {}", quoted(after)),
    }
}

fn name_of(junctor: Junctor) -> &'static str {
    match junctor {
        Junctor::AllOf => "allOf",
        Junctor::AnyOf => "anyOf",
        Junctor::OneOf => "oneOf",
        Junctor::Not => "not",
    }
}

fn of_junctor(comparison: &Comparison<'_, '_>, path: &Path, keyword: &str) -> String {
    match [comparison.old, comparison.new].map(|side| side.keyword(path, keyword).0) {
        [Some(before), Some(after)] if same(before, after) => format!("`{keyword}` now sees a new default"),
        [Some(_), _] => format!("`{keyword}` has changed"),
        [None, _] => format!("`{keyword}` is new"),
    }
}

fn of_immutable(old: &Schema, new: &Schema, at_field: Change) -> Change {
    let Some(immutable) = &new.immutable else { return at_field };
    let names: Vec<_> = immutable.forbid.iter().map(|forbid| forbid.name()).collect();
    let words = if immutable.forbid == Forbid::WHOLE {
        "the field is now immutable".to_owned()
    } else {
        format!("the field is now immutable, and forbids `{}`", names.join("`, `"))
    };
    let old = old.immutable.as_ref().map_or(at_field.old, |immutable| immutable.at);
    Change { words, old, new: immutable.at, ..at_field }
}

/// Each schema is a reference, or a list of them.
fn of_reference(old: Option<&Schema>, new: Option<&Schema>, at_field: Change) -> Change {
    Change {
        words: "a reference is new or stricter".to_owned(),
        old: old.and_then(place_of_reference).unwrap_or(at_field.old),
        new: new.and_then(place_of_reference).unwrap_or(at_field.new),
        ..at_field
    }
}

fn place_of_reference(schema: &Schema) -> Option<Place> {
    let reference = schema.reference.as_ref().or_else(|| schema.items.as_ref()?.reference.as_ref())?;
    Some(reference.at)
}

fn of_rule(rule: &Rule, old: &Schema, new: &Schema, at_field: Change) -> Change {
    let source = abridged(&rule.test.source);
    if let Some(kept) = old.rules.iter().find(|kept| kept.test.source == rule.test.source) {
        let words = match (kept.optional_old_self, rule.optional_old_self) {
            (false, true) => format!("the rule `{source}` now also runs where there is no old value"),
            _ => format!("the rule `{source}` reads fields that have changed"),
        };
        return Change { words, old: kept.at, new: rule.at, ..at_field };
    }
    let dropped = rules_only_in(old, new);
    let is_only_edit = dropped.len() == 1 && rules_only_in(new, old).len() == 1;
    match dropped.iter().find(|earlier| is_only_edit || !rule.message.is_empty() && earlier.message == rule.message) {
        Some(earlier) => {
            Change { words: format!("a rule is now `{source}`"), old: earlier.at, new: rule.at, ..at_field }
        }
        None => Change { words: format!("the rule `{source}` is new"), new: rule.at, ..at_field },
    }
}

fn rules_only_in<'s>(schema: &'s Schema, other: &Schema) -> Vec<&'s Rule> {
    let shared: HashSet<_> = other.rules.iter().map(|rule| &rule.test.source).collect();
    schema.rules.iter().filter(|rule| !shared.contains(&rule.test.source)).collect()
}
