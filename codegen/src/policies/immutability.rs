//! The terms of `x-crdc-immutable`, and of `fixed` groups.

use crdc_core::support::Forbid;

use super::cel::{self, Case, Change};
use super::compare::{has_extra, is_simple, same};
use super::consistency::set_names;
use super::terms::{Guarded, Terms};
use super::variables::Variables;
use crate::keywords::{Action, EXCLUSIVE, IMMUTABLE};
use crate::model::{Exclusive, Immutable, Schema};

/// Whether `schema` itself has a rule for the policy that takes `action`.
pub(super) fn has_rules(schema: &Schema, action: Action) -> bool {
    let has_marker = schema.immutable.as_ref().is_some_and(|rule| action_of(rule) == action);
    let has_fixed_group = action == Action::Deny && schema.exclusive.iter().any(|group| group.fixed);
    has_marker || has_fixed_group
}

fn action_of(rule: &Immutable) -> Action {
    if rule.warn { Action::Warn } else { Action::Deny }
}

/// The two sides are known to differ under `==`.
pub(super) fn add_terms(site: &Guarded<'_>, action: Action, terms: &mut Terms<'_>) {
    if let Some(rule) = &site.schema.immutable
        && action_of(rule) == action
    {
        let term = immutable_term(terms.variables, site, rule);
        terms.add(site, IMMUTABLE, rule.at, term);
    }
    for group in &site.schema.exclusive {
        if group.fixed && action == Action::Deny {
            terms.add(site, EXCLUSIVE, group.at, fixed_term(site, group));
        }
    }
}

fn immutable_term(variables: &mut Variables, site: &Guarded<'_>, rule: &Immutable) -> String {
    let mut cases = Vec::new();
    for &forbid in &rule.forbid {
        let detail = rule.message.as_deref().unwrap_or(forbid.explanation());
        cases.push(Case { condition: happened(variables, site, forbid), fault: site.path.fault(detail) });
    }
    cel::first_of(&cases)
}

fn happened(variables: &mut Variables, site: &Guarded<'_>, forbid: Forbid) -> String {
    let Guarded { schema, scope, change, .. } = *site;
    let Change { new, old } = change;
    match forbid {
        Forbid::Set => format!("{old} == null"),
        Forbid::Unset => format!("{new} == null"),
        Forbid::Change if is_simple(schema) => format!("{new} != null && {old} != null"),
        Forbid::Change => format!("{new} != null && {old} != null && !{}", same(variables, scope, change, schema)),
        Forbid::AddItem => has_extra(variables, scope, new, old, schema),
        Forbid::RemoveItem => has_extra(variables, scope, old, new, schema),
    }
}

fn fixed_term(site: &Guarded<'_>, group: &Exclusive) -> String {
    let now = set_names(&site.change.new, site.schema, group);
    let before = set_names(&site.change.old, site.schema, group);
    let swapped = Case {
        condition: "now.size() == 1 && before.size() > 0 && !(now[0] in before)".to_owned(),
        fault: site.path.fault_with("", "before[0] + ' may not be swapped for ' + now[0]", ""),
    };
    format!("[{now}].map(now, [{before}].map(before,\n{})[0])[0]", cel::first_of(&[swapped]))
}
