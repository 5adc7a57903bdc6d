//! The ways round a policy: `/scale`, and a served version that lacks the rule.

use crdc_runtime::support::{Forbid, steps};

use crate::diagnostics::Report;
use crate::model::{Crd, Exclusive, Immutable, Reference, Schema, Step, Version, spell};

pub(super) fn report(crd: &Crd, report: &mut Report) {
    for version in &crd.versions {
        through_scale(crd, version, report);
        for other in crd.versions.iter().filter(|other| other.name != version.name) {
            through_version(crd, version, other, report);
        }
    }
}

/// A request to `/scale` shows admission a Scale, not the object. It writes the replicas, and creates their parents.
fn through_scale(crd: &Crd, version: &Version, report: &mut Report) {
    let Some(scale) = &version.scale else { return };
    let mut warn = |at, key: &str, path: &[Step<'_>]| {
        let (path, replicas) = (spell(path), scale.spec_replicas.trim_start_matches('.'));
        let rule = format!("`{key}` at `{path}` in {} {}", crd.kind, version.name);
        report.warning(at, format!("{rule} is not enforced on `/scale`, which can change `{replicas}`"));
    };
    let (mut schema, mut path) = (&version.schema, Vec::new());
    let mut names = steps(&scale.spec_replicas);
    loop {
        let grows = |forbid: &Forbid| matches!(forbid, Forbid::Set | Forbid::Change | Forbid::AddItem);
        if let Some(rule) = schema.immutable.as_ref().filter(|rule| rule.forbid.iter().any(grows)) {
            warn(rule.at, "x-crdc-immutable", &path);
        }
        let Some(name) = names.next() else { return };
        for group in schema.exclusive.iter().filter(|group| group.fields.iter().any(|field| field == name)) {
            warn(group.at, "x-crdc-exclusive", &path);
        }
        let leads_on = |(step, _): &(Step<'_>, _)| *step == Step::Property(name) || *step == Step::Values;
        let Some((step, below)) = schema.children().find(leads_on) else { return };
        path.push(step);
        schema = below;
    }
}

fn through_version(crd: &Crd, version: &Version, other: &Version, report: &mut Report) {
    let exempts_more = other.exempt_users.iter().any(|pattern| !version.exempt_users.contains(pattern));
    version.schema.walk(&mut |path, schema| {
        let mut warn = |at, key: &str, why: &str| {
            let rule = format!("`{key}` at `{}` in {} {}", spell(path), crd.kind, version.name);
            report.warning(at, format!("{rule} is not enforced on writes through {}, which {why}", other.name));
        };
        let twin = || path.iter().try_fold(&other.schema, child);
        let lacks = "is served without the same rule";
        if let Some(rule) = &schema.immutable {
            if !twin().and_then(|twin| twin.immutable.as_ref()).is_some_and(|twin| forbids_as_much(twin, rule)) {
                warn(rule.at, "x-crdc-immutable", lacks);
            } else if exempts_more {
                warn(rule.at, "x-crdc-immutable", "exempts other users");
            }
        }
        for group in &schema.exclusive {
            if !twin().is_some_and(|twin| twin.exclusive.iter().any(|twin| excludes_as_much(twin, group))) {
                warn(group.at, "x-crdc-exclusive", lacks);
            } else if exempts_more && group.fixed {
                warn(group.at, "x-crdc-exclusive", "exempts other users");
            }
        }
        if let Some(reference) = &schema.reference
            && !twin().and_then(|twin| twin.reference.as_ref()).is_some_and(|twin| checks_as_much(twin, reference))
        {
            warn(reference.at, "x-crdc-reference", lacks);
        }
    });
}

fn child<'a>(schema: &'a Schema, wanted: &Step<'_>) -> Option<&'a Schema> {
    schema.children().find(|(step, _)| step == wanted).map(|(_, child)| child)
}

fn forbids_as_much(twin: &Immutable, rule: &Immutable) -> bool {
    (rule.warn || !twin.warn) && rule.forbid.iter().all(|forbid| twin.forbid.contains(forbid))
}

fn excludes_as_much(twin: &Exclusive, group: &Exclusive) -> bool {
    group.fields.iter().all(|field| twin.fields.contains(field))
        && (!group.required || twin.required && twin.fields.len() == group.fields.len())
        && (!group.fixed || twin.fixed)
}

fn checks_as_much(twin: &Reference, reference: &Reference) -> bool {
    let is_offered = |kind: &String| reference.to.iter().any(|to| to.kind == *kind);
    twin.literal == reference.literal
        && (twin.required || !reference.required)
        && (reference.allow_empty || !twin.allow_empty)
        && (reference.cross_namespace || !twin.cross_namespace)
        && (reference.to.is_empty() || !twin.to.is_empty() && twin.to.iter().all(|to| is_offered(&to.kind)))
}
