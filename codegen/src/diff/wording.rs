//! What changed, in words, and where on each side.

use crdc_runtime::support::Forbid;

use super::comparison::Comparison;
use super::finding::{Finding, Harm};
use super::logic::values::same;
use super::logic::{Path, Source};
use crate::cel::abridged;
use crate::diagnostics::Place;
use crate::keywords::LIST_TYPE;
use crate::model::{Rule, Schema};
use crate::tree::Tree;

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
pub(super) fn of_constraint(comparison: &Comparison<'_, '_>, path: &Path, source: &Source) -> Change {
    let nothing = Schema::default();
    let [old, new] = [comparison.old, comparison.new].map(|side| side.root().at(path).map_or(&nothing, |it| it.schema));
    let at = |keyword, words: &str| Change { words: words.to_owned(), ..Change::of_keyword(comparison, path, keyword) };
    match source {
        Source::Keyword(keyword) => at(keyword, &of_keyword(comparison, path, keyword, old, new)),
        Source::Required(name) => Change { field: path.field(name), ..at("required", "the field is now required") },
        Source::Rule(position) => of_rule(&new.rules[*position], old, new, at("", "")),
        Source::Unique => at(LIST_TYPE, "the items must now be unique, by value or by their keys"),
        Source::Scale | Source::Server => at("", "the scale subresource limits the fields that it reads"),
        Source::Immutable(place) => {
            let forbid = new.immutable.as_ref().map_or(&[][..], |immutable| &immutable.forbid);
            let names: Vec<_> = forbid.iter().map(|forbid| forbid.name()).collect();
            let words = if forbid == Forbid::WHOLE {
                "the field is now immutable".to_owned()
            } else {
                format!("the field is now immutable, and forbids `{}`", names.join("`, `"))
            };
            let change = Change { new: *place, ..at("", &words) };
            Change { old: old.immutable.as_ref().map_or(change.old, |immutable| immutable.at), ..change }
        }
        Source::Exclusive(place) => Change { new: *place, ..at("", "a group of exclusive fields is new or stricter") },
        Source::Fixed(place) => Change { new: *place, ..at("", "the choice among exclusive fields is now fixed") },
        Source::Reference(place) => Change { new: *place, ..at("", "a reference is new or stricter") },
    }
}

fn of_keyword(comparison: &Comparison<'_, '_>, path: &Path, keyword: &str, old: &Schema, new: &Schema) -> String {
    let [before, after] = [comparison.old, comparison.new].map(|side| side.keyword(path, keyword).0);
    let is_exclusive = |schema: &Schema| {
        if keyword == "minimum" { schema.minimum } else { schema.maximum }.is_some_and(|it| it.exclusive)
    };
    match (keyword, before, after) {
        ("type", ..) if old.ty == new.ty => "null is no longer allowed".to_owned(),
        ("type", ..) => format!("the type goes from {} to {}", type_name(old), type_name(new)),
        ("enum", Some(_), _) => {
            let is_lost = |member: &&Tree| !new.enumeration.iter().any(|kept| same(kept, member));
            format!("the enum loses {}", quoted_all(&old.enumeration.iter().filter(is_lost).collect::<Vec<_>>()))
        }
        ("minimum" | "maximum", Some(before), Some(after)) if same(before, after) && is_exclusive(new) => {
            format!("`{keyword}` is now exclusive")
        }
        (_, Some(before), Some(after)) if same(before, after) => format!("`{keyword}` now sees a new default"),
        ("allOf" | "anyOf" | "oneOf" | "not", Some(_), _) => format!("`{keyword}` has changed"),
        (_, Some(before), Some(after)) => format!("`{keyword}` goes from {} to {}", quoted(before), quoted(after)),
        ("allOf" | "anyOf" | "oneOf" | "not", ..) | (_, _, None) => format!("`{keyword}` is new"),
        (_, None, Some(after)) => format!("`{keyword}` is new: {}", quoted(after)),
    }
}

fn type_name(schema: &Schema) -> &'static str {
    match schema.ty {
        crdc_runtime::support::Type::Any => "any",
        crdc_runtime::support::Type::IntOrString => "integer or string",
        ty => ty.name(),
    }
}

fn of_rule(rule: &Rule, old: &Schema, new: &Schema, at_field: Change) -> Change {
    let source = abridged(&rule.test.source);
    let lacks = |schema: &Schema, rule: &Rule| schema.rules.iter().all(|own| own.test.source != rule.test.source);
    if let Some(kept) = old.rules.iter().find(|kept| kept.test.source == rule.test.source) {
        let words = match (kept.optional_old_self, rule.optional_old_self) {
            (false, true) => format!("the rule `{source}` now also runs where there is no old value"),
            _ => format!("the rule `{source}` reads fields that have changed"),
        };
        return Change { words, old: kept.at, new: rule.at, ..at_field };
    }
    let dropped: Vec<_> = old.rules.iter().filter(|rule| lacks(new, rule)).collect();
    let is_only_edit = dropped.len() == 1 && new.rules.iter().filter(|rule| lacks(old, rule)).count() == 1;
    match dropped.iter().find(|earlier| is_only_edit || !rule.message.is_empty() && earlier.message == rule.message) {
        Some(earlier) => {
            Change { words: format!("a rule is now `{source}`"), old: earlier.at, new: rule.at, ..at_field }
        }
        None => Change { words: format!("the rule `{source}` is new"), new: rule.at, ..at_field },
    }
}
