//! The ways round a policy: `/scale`, and a served version that lacks the rule.

use crdc_runtime::support::{Forbid, steps};

use crate::diagnostics::{Place, Report};
use crate::keywords::{EXCLUSIVE, IMMUTABLE, REFERENCE};
use crate::model::{Crd, Exclusive, Immutable, Reference, Schema, Step, Version, spell};

pub(super) fn report(crd: &Crd, report: &mut Report) {
    for version in &crd.versions {
        through_scale(crd, version, report);
        for other in crd.versions.iter().filter(|other| other.name != version.name) {
            through_version(crd, version, other, report);
        }
    }
}

/// How a warning names a rule.
fn describe(key: &str, path: &[Step<'_>], crd: &Crd, version: &Version) -> String {
    format!("`{key}` at `{}` in {} {}", spell(path), crd.kind, version.name)
}

/// A request to `/scale` shows admission a Scale, not the object. It writes the replicas, and creates their parents.
fn through_scale(crd: &Crd, version: &Version, report: &mut Report) {
    let Some(scale) = &version.scale else { return };
    let replicas = scale.spec_replicas.trim_start_matches('.');
    let mut warn = |at: Place, key: &str, path: &[Step<'_>]| {
        let rule = describe(key, path, crd, version);
        report.warning(at, format!("{rule} is not enforced on `/scale`, which can change `{replicas}`"));
    };
    // Every rule on the way from the root to the replicas is open to it.
    let mut schema = &version.schema;
    let mut path = Vec::new();
    let mut names = steps(&scale.spec_replicas);
    loop {
        if let Some(rule) = &schema.immutable
            && forbids_writing(rule)
        {
            warn(rule.at, IMMUTABLE, &path);
        }
        let Some(name) = names.next() else { return };
        for group in &schema.exclusive {
            if group.fields.iter().any(|field| field == name) {
                warn(group.at, EXCLUSIVE, &path);
            }
        }
        let step = if schema.property(name).is_some() { Step::Property(name) } else { Step::Values };
        let Some(below) = child(schema, &step) else { return };
        path.push(step);
        schema = below;
    }
}

/// As opposed to removing, which `/scale` cannot do.
fn forbids_writing(rule: &Immutable) -> bool {
    rule.forbid.iter().any(|forbid| matches!(forbid, Forbid::Set | Forbid::Change | Forbid::AddItem))
}

/// A write through `other` is judged by its own policy alone, so that needs a twin of each rule of `version`.
fn through_version(crd: &Crd, version: &Version, other: &Version, report: &mut Report) {
    const LACKS_RULE: &str = "is served without the same rule";
    const EXEMPTS_MORE: &str = "exempts other users";
    let exempts_more = other.exempt_users.iter().any(|pattern| !version.exempt_users.contains(pattern));
    version.schema.walk(&mut |path, schema| {
        let mut warn = |at: Place, key: &str, why: &str| {
            let rule = describe(key, path, crd, version);
            report.warning(at, format!("{rule} is not enforced on writes through {}, which {why}", other.name));
        };
        // Looked up only for the few schemas that have a rule.
        let twin = || path.iter().try_fold(&other.schema, child);
        if let Some(rule) = &schema.immutable {
            if !twin().is_some_and(|twin| forbids_as_much(twin, rule)) {
                warn(rule.at, IMMUTABLE, LACKS_RULE);
            } else if exempts_more {
                warn(rule.at, IMMUTABLE, EXEMPTS_MORE);
            }
        }
        for group in &schema.exclusive {
            if !twin().is_some_and(|twin| twin.exclusive.iter().any(|twin| excludes_as_much(twin, group))) {
                warn(group.at, EXCLUSIVE, LACKS_RULE);
            } else if exempts_more && group.fixed {
                warn(group.at, EXCLUSIVE, EXEMPTS_MORE);
            }
        }
        if let Some(reference) = &schema.reference
            && !twin().is_some_and(|twin| checks_as_much(twin, reference))
        {
            warn(reference.at, REFERENCE, LACKS_RULE);
        }
    });
}

fn child<'a>(schema: &'a Schema, step: &Step<'_>) -> Option<&'a Schema> {
    match step {
        Step::Property(name) => schema.property(name),
        Step::Items => schema.items.as_deref(),
        Step::Values => schema.values(),
    }
}

fn forbids_as_much(twin: &Schema, rule: &Immutable) -> bool {
    let Some(twin) = &twin.immutable else { return false };
    let is_as_strict = rule.warn || !twin.warn;
    is_as_strict && rule.forbid.iter().all(|forbid| twin.forbid.contains(forbid))
}

fn excludes_as_much(twin: &Exclusive, group: &Exclusive) -> bool {
    let covers_fields = group.fields.iter().all(|field| twin.fields.contains(field));
    // With more fields to choose from, the twin could be met while none of the group's is set.
    let requires_same = twin.required && twin.fields.len() == group.fields.len();
    covers_fields && (requires_same || !group.required) && (twin.fixed || !group.fixed)
}

fn checks_as_much(twin: &Schema, reference: &Reference) -> bool {
    let Some(twin) = &twin.reference else { return false };
    twin.literal == reference.literal
        && twin.selector == reference.selector
        && (reference.beside_literal || !twin.beside_literal)
        && (twin.required || !reference.required)
        && (reference.allow_empty || !twin.allow_empty)
        && (reference.cross_namespace || !twin.cross_namespace)
        && allows_no_other_kind(twin, reference)
}

fn allows_no_other_kind(twin: &Reference, reference: &Reference) -> bool {
    if !reference.limits_kind() {
        return true;
    }
    twin.limits_kind() && twin.to.iter().all(|allowed| reference.to.iter().any(|to| to.kind == allowed.kind))
}
