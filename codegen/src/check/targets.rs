//! References against their targets' CRDs, where those are among the inputs.

use std::collections::HashSet;

use crdc_core::support::{ANY_KIND, NAMESPACE_PREFIX, Type};
use crdc_document::closest;

use super::paths::descend;
use crate::demand::group_and_kind;
use crate::diagnostics::Report;
use crate::model::{Candidate, Crd, Schema, Version};
use crate::template::placeholders;
use crate::tree::Tree;

/// `crds` are sorted by group and kind. A target among `unneeded` exists, but is not looked into.
pub(super) fn check(crds: &[Crd], unneeded: &[Tree], report: &mut Report) {
    let unneeded: HashSet<_> = unneeded.iter().map(group_and_kind).collect();
    for version in crds.iter().flat_map(|crd| &crd.versions) {
        version.schema.walk(&mut |_, schema| {
            let Some(reference) = &schema.reference else { return };
            for to in reference.to.iter().filter(|to| !unneeded.contains(&(&to.group, &to.kind))) {
                check_candidate(to, reference.key.is_some(), crds, report);
            }
        });
    }
}

fn check_candidate(to: &Candidate, has_key: bool, crds: &[Crd], report: &mut Report) {
    let kind = &to.kind;
    if kind == ANY_KIND {
        return;
    }
    let group_start = crds.partition_point(|crd| crd.group < to.group);
    let group_end = crds.partition_point(|crd| crd.group <= to.group);
    let group = &crds[group_start..group_end];
    let Some(target) = group.iter().find(|crd| crd.kind == *kind) else {
        // A group's other kinds may be left out of the inputs, so only a near miss is a mistake.
        if let Some(near) = near_miss(kind, group) {
            report.error_or_gap(to.at, format!("`{}` has no kind `{kind}`; did you mean `{near}`?", to.group));
        }
        return;
    };
    let Some(Version { schema, .. }) = version_read(to, target) else {
        let message = match &to.version {
            Some(name) => format!("`{kind}` does not serve `{name}`"),
            None => format!("`{kind}` does not serve any version"),
        };
        report.error_or_gap(to.at, message);
        return;
    };
    let mut variables = match &to.template {
        Some(template) => placeholders(template).unwrap_or_default(),
        None => vec!["value"],
    };
    if has_key {
        check_maps(to, schema, report);
    }
    if let Some(fallback) = &to.fallback {
        variables.retain(|variable| *variable != "value");
        variables.extend(placeholders(fallback).unwrap_or_default());
    }
    for variable in variables {
        if !(has_key && variable == "value") {
            check_variable(to, variable, schema, report);
        }
    }
    let needs_condition = to.ready.iter().any(|(_, must_be_true)| *must_be_true);
    if needs_condition && descend(schema, "status.conditions").is_err() {
        report.error_or_gap(to.at, format!("a `{kind}` can never be ready: it has no `status.conditions`"));
    }
}

/// The kind in `group` that differs from `kind` only in case, or by one slip.
fn near_miss<'a>(kind: &str, group: &'a [Crd]) -> Option<&'a str> {
    let near = closest(kind, group.iter().map(|crd| crd.kind.as_str()))?;
    // Kinds with numbers in them come in series, whose members are one character apart.
    let is_slip = strsim::osa_distance(near, kind) == 1 && !near.contains(char::is_numeric);
    if is_slip || near.eq_ignore_ascii_case(kind) { Some(near) } else { None }
}

/// The served version of `target` that the reference reads.
fn version_read<'a>(to: &Candidate, target: &'a Crd) -> Option<&'a Version> {
    match &to.version {
        Some(name) => target.versions.iter().find(|version| version.name == *name),
        None => target.versions.iter().find(|version| version.storage).or(target.versions.first()),
    }
}

/// For a reference with a key, one of the fields must be an object in the `target` schema.
fn check_maps(to: &Candidate, target: &Schema, report: &mut Report) {
    let mut reasons = Vec::new();
    for path in &to.fields {
        match descend(target, path) {
            Ok(Some(found)) if !matches!(found.ty, Type::Object | Type::Any) => {
                reasons.push(format!("`{path}`: it is not a map"));
            }
            Ok(_) => return,
            Err(why) => reasons.push(format!("`{path}`: {why}")),
        }
    }
    let message = format!("a `{}` can never have a key ({}); name its map with `field:`", to.kind, reasons.join("; "));
    report.error_or_gap(to.at, message);
}

/// One of the paths of `variable` must lead to a value in the `target` schema.
fn check_variable(to: &Candidate, variable: &str, target: &Schema, report: &mut Report) {
    let mut reasons = Vec::new();
    for path in paths_of(to, variable) {
        match leads_to_value(target, &path) {
            Ok(()) => return,
            Err(why) => reasons.push(format!("`{path}`: {why}")),
        }
    }
    let what = if variable == "value" { "the value".to_owned() } else { format!("`{{{{{variable}}}}}`") };
    report.error_or_gap(to.at, format!("a `{}` can never supply {what} ({})", to.kind, reasons.join("; ")));
}

/// Where in the target a variable of the template is looked for.
fn paths_of(to: &Candidate, variable: &str) -> Vec<String> {
    match to.variables.iter().find(|(name, _)| name == variable) {
        Some((_, declared)) => declared.clone(),
        None if variable == "value" => to.fields.clone(),
        None => vec![format!("spec.{variable}"), format!("spec.{variable}Ref"), format!("status.{variable}")],
    }
}

fn leads_to_value(schema: &Schema, path: &str) -> Result<(), String> {
    if path.starts_with(NAMESPACE_PREFIX) {
        return Ok(());
    }
    match descend(schema, path)? {
        Some(found) if matches!(found.ty, Type::Object | Type::Array) && found.reference.is_none() => {
            Err("it is neither a scalar nor a reference".to_owned())
        }
        _ => Ok(()),
    }
}
