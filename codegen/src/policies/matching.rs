//! Which requests a policy is for.

use crdc_core::support::Trigger;

use super::nodes::{list, map, strings, text};
use crate::model::{Crd, Lock, Version};
use crate::tree::Tree;

/// Writes through any version, which the server converts to this one.
pub(super) fn for_extensions(crd: &Crd, version: &Version, operations: &[&str]) -> Tree {
    let status = format!("{}/status", crd.plural);
    let mut resources = vec![crd.plural.clone()];
    if version.status {
        resources.push(status.clone());
    }
    let mut rules = vec![rule(crd, version, operations, resources)];
    // The server takes `/status` for the same resource only among the versions that have it.
    if !version.status {
        for sibling in crd.siblings(version).filter(|sibling| sibling.status) {
            rules.push(rule(crd, sibling, &["UPDATE"], vec![status.clone()]));
        }
    }
    map([("matchPolicy", text("Equivalent")), ("resourceRules", list(rules))])
}

/// Updates through this version alone.
pub(super) fn for_locks(crd: &Crd, version: &Version, locks: &[&Lock]) -> Tree {
    let mut resources = Vec::new();
    for lock in locks {
        let subresources: &[&str] = match lock.trigger {
            Trigger::Update => &["", "/status", "/scale"],
            Trigger::StatusUpdate => &["/status"],
            Trigger::Scaling | Trigger::ScalingFromZero => &["/scale"],
        };
        resources.extend(subresources.iter().map(|subresource| format!("{}{subresource}", crd.plural)));
    }
    resources.sort();
    resources.dedup();
    map([("matchPolicy", text("Exact")), ("resourceRules", list([rule(crd, version, &["UPDATE"], resources)]))])
}

fn rule(crd: &Crd, version: &Version, operations: &[&str], resources: Vec<String>) -> Tree {
    map([
        ("apiGroups", strings([&crd.group])),
        ("apiVersions", strings([&version.name])),
        ("operations", strings(operations.iter().copied())),
        ("resources", strings(resources)),
    ])
}
