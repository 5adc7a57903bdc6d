//! Roles and their bindings.

use super::Judged;
use crate::faults::Faults;
use crate::formats::Format;
use crate::spot::Spot;

pub(super) fn role(Judged { new: role, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    for rule in role.get("rules").items() {
        if !rule.get("nonResourceURLs").is_empty() {
            faults.invalid(rule.get("nonResourceURLs"), "only a ClusterRole can name URLs");
        }
        policy_rule(rule, faults);
    }
}

pub(super) fn cluster_role(Judged { new: role, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    role.get("rules").items().for_each(|rule| policy_rule(rule, faults));
}

fn policy_rule(rule: Spot<'_>, faults: &mut Faults<'_, '_>) {
    let urls = rule.get("nonResourceURLs");
    if urls.is_empty() {
        for list in [rule.get("apiGroups"), rule.get("resources")].into_iter().filter(|list| list.is_empty()) {
            faults.required(list, "a rule without nonResourceURLs needs at least one");
        }
    } else if ["apiGroups", "resources", "resourceNames"].iter().any(|name| !rule.get(name).is_empty()) {
        faults.invalid(urls, "one rule cannot be about both resources and URLs");
    }
}

pub(super) fn cluster_binding(Judged { new: binding, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    for account in binding.get("subjects").items().filter(|subject| subject.get("kind").text() == "ServiceAccount") {
        faults.require(account.get("namespace"), "a ClusterRoleBinding has none to give it");
    }
}

pub(super) fn subject(Judged { new: subject, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    match subject.get("kind").text() {
        "ServiceAccount" => {
            faults.format(subject.get("name"), Format::DnsSubdomain);
            faults.forbid(subject.get("apiGroup"), "a ServiceAccount is in the core group, so leave this out");
        }
        "User" | "Group" => faults.one_of(subject.get("apiGroup"), &["rbac.authorization.k8s.io"]),
        _ => {}
    }
}
