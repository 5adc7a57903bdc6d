//! Amounts of CPU, memory and the like, and the names of them.

use crdc_core::go::names;
use crdc_core::go::quantity::Quantity;

use crate::compare::rounds_alike;
use crate::faults::Faults;
use crate::legacy::Legacy;
use crate::rules::Judged;
use crate::spot::{Spot, abridged};

pub(super) const COMPUTE: [&str; 3] = ["cpu", "ephemeral-storage", "memory"];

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
    let all = [resources.each("limits.*"), resources.each("requests.*")].concat();
    container_amounts(resources, &all, faults);
    let limits = resources.get("limits").by_key();
    for request in resources.get("requests").items() {
        let is_exact = !may_be_overcommitted(request.key());
        match limits.get(request.key()) {
            None if is_exact => {
                let detail = format!("{} needs a limit that equals its request", request.key());
                faults.required(resources.get("limits"), &detail);
            }
            None => {}
            Some(&limit) if is_exact && (is_over(request, limit) || is_over(limit, request)) => {
                faults.invalid(request, &format!("must be equal to its limit of {}", abridged(limit.anchor)));
            }
            Some(&limit) => at_most(request, limit, "its limit", faults),
        }
    }
}

/// Of a pod, or of a RuntimeClass.
pub(super) fn overhead(list: Spot<'_>, faults: &mut Faults<'_, '_>) {
    container_amounts(list, &list.each("*"), faults);
}

fn container_amounts(owner: Spot<'_>, amounts: &[Spot<'_>], faults: &mut Faults<'_, '_>) {
    for &amount in amounts {
        container_name_problems(amount.key()).iter().for_each(|problem| faults.invalid_key(amount, problem));
        value(amount, faults);
        if is_huge_pages(amount.key()) {
            faults.legacy(Legacy::HugePageSizes, |faults| whole_pages(amount, faults));
        }
    }
    let mut names = amounts.iter().map(|amount| amount.key());
    if names.clone().any(is_huge_pages) && !names.any(|name| matches!(name, "cpu" | "memory")) {
        faults.forbidden(owner, "huge pages need cpu or memory beside them");
    }
}

pub(super) fn container_name_problems(name: &str) -> Vec<String> {
    let mut problems = names::qualified_name(name);
    if !name.contains('/') && !COMPUTE.contains(&name) && !is_huge_pages(name) {
        problems.push("must be cpu, memory, ephemeral-storage, hugepages-SIZE, or a name with a domain".to_owned());
    } else if problems.is_empty() && !is_native(name) && !is_extended(name) {
        problems.push("must not start with 'requests.', and must leave room for that".to_owned());
    }
    problems
}

fn whole_pages(amount: Spot<'_>, faults: &mut Faults<'_, '_>) {
    let written = amount.key().strip_prefix("hugepages-").unwrap_or_default();
    let size = Quantity::parse(written)
        .ok()
        .filter(|size| size.sign() > 0 && size.scaled(-3).is_none_or(|part| part % 1000 == 0));
    let Some(size) = size else { return faults.invalid_key(amount, "must end in the size of a page, such as 2Mi") };
    if let (Some(bytes), Some(size)) = (amount.quantity().and_then(|amount| amount.scaled(0)), size.scaled(0))
        && bytes % size != 0
    {
        faults.invalid(amount, &format!("must be a multiple of {written}"));
    }
}

/// Not negative, and whole if it counts things.
pub(super) fn value(amount: Spot<'_>, faults: &mut Faults<'_, '_>) {
    if amount.quantity().is_some_and(|quantity| quantity.sign() < 0) {
        faults.invalid(amount, "must be greater than or equal to 0");
    }
    let is_count = COUNTED.contains(&amount.key()) || is_extended(amount.key());
    if is_count && amount.thousandths().is_some_and(|thousandths| thousandths % 1000 != 0) {
        faults.invalid(amount, "must be an integer");
    }
}

pub(super) fn is_over(amount: Spot<'_>, bound: Spot<'_>) -> bool {
    !rounds_alike(amount, bound)
        && amount.quantity().zip(bound.quantity()).is_some_and(|(amount, bound)| amount.compare(bound).is_gt())
}

pub(super) fn at_most(amount: Spot<'_>, bound: Spot<'_>, what: &str, faults: &mut Faults<'_, '_>) {
    if is_over(amount, bound) {
        faults.invalid(amount, &format!("must be less than or equal to {what} of {}", abridged(bound.anchor)));
    }
}

/// One of the names without a domain that a quota knows.
pub(super) fn is_for_quotas(name: &str) -> bool {
    let bare = name.strip_prefix("requests.").or(name.strip_prefix("limits.")).unwrap_or(name);
    COMPUTE.contains(&bare)
        || COUNTED.contains(&name)
        || name == "requests.storage"
        || is_huge_pages(name.strip_prefix("requests.").unwrap_or(name))
}

pub(super) fn is_native(name: &str) -> bool {
    !name.contains('/') || name.contains("kubernetes.io/")
}

/// A device or the like, which Kubernetes itself does not define.
pub(super) fn is_extended(name: &str) -> bool {
    !is_native(name) && !name.starts_with("requests.") && names::qualified_name(&format!("requests.{name}")).is_empty()
}

pub(super) fn is_huge_pages(name: &str) -> bool {
    name.starts_with("hugepages-")
}

pub(super) fn may_be_overcommitted(name: &str) -> bool {
    is_native(name) && !is_huge_pages(name)
}
