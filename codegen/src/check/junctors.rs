//! `allOf`, `anyOf`, `oneOf` and `not`, whose branches may constrain a value but not describe it.

use crate::diagnostics::Report;
use crate::model::Schema;
use crate::tree::{Entry, Tree};

/// The `anyOf` that may go with `x-kubernetes-int-or-string`, and the only one whose branches may have a `type`.
const INT_OR_STRING_BRANCHES: &str = r#"[{"type":"integer"},{"type":"string"}]"#;

/// What the schemas around a branch ask of it.
#[derive(Clone, Copy)]
struct Surroundings<'a> {
    /// The schema that must declare the fields that the branch names.
    outside: Option<&'a Schema>,
    /// Its `anyOf` may be [`INT_OR_STRING_BRANCHES`], as may that of its first `allOf`.
    may_spell_int_or_string: bool,
}

/// Checks the junctors of the schema `tree`. If there is an `outside`, it must declare the fields that they name.
pub(super) fn check(tree: &Tree, outside: Option<&Schema>, report: &mut Report) {
    check_junctors(tree, Surroundings { outside, may_spell_int_or_string: true }, report);
}

fn check_junctors(tree: &Tree, around: Surroundings<'_>, report: &mut Report) {
    let ordinary = Surroundings { may_spell_int_or_string: false, ..around };
    if let Some(all_of) = tree.get("allOf") {
        for (position, branch) in all_of.items().iter().enumerate() {
            check_branch(branch, if position == 0 { around } else { ordinary }, report);
        }
    }
    if let Some(any_of) = tree.get("anyOf") {
        let spells_int_or_string = around.may_spell_int_or_string && any_of.to_json() == INT_OR_STRING_BRANCHES;
        if !spells_int_or_string {
            check_branches(any_of, ordinary, report);
        }
    }
    if let Some(one_of) = tree.get("oneOf") {
        check_branches(one_of, ordinary, report);
    }
    if let Some(branch) = tree.get("not") {
        check_branch(branch, ordinary, report);
    }
}

fn check_branches(list: &Tree, around: Surroundings<'_>, report: &mut Report) {
    for branch in list.items() {
        check_branch(branch, around, report);
    }
}

fn check_branch(branch: &Tree, around: Surroundings<'_>, report: &mut Report) {
    for entry in branch.entries() {
        if is_forbidden(entry) {
            let message = format!("`{}` may not stand inside allOf, anyOf, oneOf or not; move it outside", entry.key);
            report.error(entry.at, message);
        }
    }
    for property in branch.entries_at("properties") {
        let name = &property.key;
        let declared = around.outside.and_then(|outside| outside.property(name).or(outside.values()));
        if around.outside.is_some() && declared.is_none() {
            let message = format!("`{name}` must also be declared outside the allOf, anyOf, oneOf or not");
            report.error(property.at, message);
        }
        check_branch(&property.value, Surroundings { outside: declared, may_spell_int_or_string: false }, report);
    }
    if let Some(items) = branch.get("items") {
        let declared = around.outside.and_then(|outside| outside.items.as_deref());
        check_branch(items, Surroundings { outside: declared, may_spell_int_or_string: false }, report);
    }
    check_junctors(branch, around, report);
}

fn is_forbidden(entry: &Entry) -> bool {
    if entry.value.is_null() {
        return false;
    }
    match entry.key.as_str() {
        "type" | "default" | "title" | "description" | "additionalProperties" => true,
        "nullable" => entry.value.is_true(),
        key if key.starts_with("x-kubernetes-") || key.starts_with("x-crdc-") => !entry.value.is_false(),
        _ => false,
    }
}
