//! Amounts of CPU, memory and the like: in containers, quotas and limit ranges.

use std::collections::HashMap;

use crdc_core::go::names;

use super::Judged;
use crate::faults::Faults;
use crate::spot::{Spot, abridged};

const COMPUTE: [&str; 3] = ["cpu", "ephemeral-storage", "memory"];

/// What a quota can count, besides compute resources and names with a domain.
const COUNTED: [&str; 9] = [
    "configmaps",
    "persistentvolumeclaims",
    "pods",
    "replicationcontrollers",
    "resourcequotas",
    "secrets",
    "services",
    "services.loadbalancers",
    "services.nodeports",
];

pub(super) fn requirements(Judged { new: resources, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let all = resources.get("limits").items().chain(resources.get("requests").items());
    all.clone().for_each(|amount| container_amount(amount, faults));
    let limits = by_name(resources.get("limits"));
    for request in resources.get("requests").items() {
        let is_exact = is_extended(request.key()) || is_huge_pages(request.key());
        let Some(&limit) = limits.get(request.key()) else {
            if is_exact {
                faults.required(
                    resources.get("limits"),
                    &format!("{} needs a limit that equals its request", request.key()),
                );
            }
            continue;
        };
        match thousandths(request).zip(thousandths(limit)) {
            Some((asked, most)) if is_exact && asked != most => {
                faults.invalid(request, &format!("must be equal to its limit of {}", abridged(limit.anchor)));
            }
            _ => at_most(request, limit, "its limit", faults),
        }
    }
    let mut names = all.map(Spot::key);
    if names.clone().any(is_huge_pages) && !names.any(|name| matches!(name, "cpu" | "memory")) {
        faults.forbidden(resources, "huge pages need cpu or memory beside them");
    }
}

fn container_amount(amount: Spot<'_>, faults: &mut Faults<'_, '_>) {
    let name = amount.key();
    for problem in names::qualified_name(name) {
        faults.invalid_key(amount, &problem);
    }
    if !name.contains('/') && !COMPUTE.contains(&name) && !is_huge_pages(name) {
        faults.invalid_key(amount, "must be cpu, memory, ephemeral-storage, hugepages-SIZE, or a name with a domain");
    } else if name.contains('/') && name.starts_with("requests.") && is_extended(name) {
        faults.invalid_key(amount, "must not start with 'requests.'");
    }
    if amount.quantity().is_some_and(|quantity| quantity.sign() < 0) {
        faults.invalid(amount, "must be greater than or equal to 0");
    }
    if is_extended(name) {
        whole(amount, faults);
    }
}

pub(super) fn quota(Judged { new: spec, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    for amount in spec.get("hard").items().filter(|amount| !amount.key().contains('/')) {
        let name = amount.key();
        let resource = name.strip_prefix("requests.").or(name.strip_prefix("limits.")).unwrap_or(name);
        let is_huge = is_huge_pages(name.strip_prefix("requests.").unwrap_or(name));
        if COUNTED.contains(&name) {
            whole(amount, faults);
        } else if !COMPUTE.contains(&resource) && !is_huge && name != "requests.storage" {
            faults.invalid_key(amount, "must be a resource that quotas know, or a name with a domain");
        }
    }
}

pub(super) fn limit_range(Judged { new: range, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let kind = range.get("type");
    if !kind.text().contains('/') {
        faults.one_of(kind, &["Container", "PersistentVolumeClaim", "Pod"]);
    }
    if kind.text() == "Pod" {
        for default in [range.get("default"), range.get("defaultRequest")].into_iter().filter(|list| !list.is_empty()) {
            faults.forbidden(default, "is not for the type Pod");
        }
    }
    let ascending = ["min", "defaultRequest", "default", "max"];
    for (position, upper) in ascending.into_iter().enumerate() {
        let bounds = by_name(range.get(upper));
        for amount in ascending[..position].iter().flat_map(|lower| range.get(lower).items()) {
            if let Some(&bound) = bounds.get(amount.key()) {
                if upper.starts_with("default") && is_over(amount, bound) {
                    faults.invalid(bound, &format!("must be at least {}", abridged(amount.anchor)));
                } else {
                    at_most(amount, bound, &format!("the {upper}"), faults);
                }
            }
        }
    }
}

fn by_name(amounts: Spot<'_>) -> HashMap<&str, Spot<'_>> {
    amounts.items().map(|amount| (amount.key(), amount)).collect()
}

fn is_over(amount: Spot<'_>, bound: Spot<'_>) -> bool {
    let rounds_alike = thousandths(amount).is_some() && thousandths(amount) == thousandths(bound);
    !rounds_alike
        && amount.quantity().zip(bound.quantity()).is_some_and(|(amount, bound)| amount.compare(bound).is_gt())
}

fn at_most(amount: Spot<'_>, bound: Spot<'_>, what: &str, faults: &mut Faults<'_, '_>) {
    if is_over(amount, bound) {
        faults.invalid(amount, &format!("must be less than or equal to {what} of {}", abridged(bound.anchor)));
    }
}

fn whole(amount: Spot<'_>, faults: &mut Faults<'_, '_>) {
    if thousandths(amount).is_some_and(|thousandths| thousandths % 1000 != 0) {
        faults.invalid(amount, "must be an integer");
    }
}

/// The server rounds each amount up to these.
fn thousandths(amount: Spot<'_>) -> Option<i64> {
    amount.quantity()?.scaled(-3)
}

/// A device or the like, which Kubernetes itself does not define.
fn is_extended(name: &str) -> bool {
    name.contains('/') && !name.contains("kubernetes.io/")
}

fn is_huge_pages(name: &str) -> bool {
    name.starts_with("hugepages-")
}
