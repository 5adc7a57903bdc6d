//! Nodes, and the runtimes on them.

use super::addresses::one_per_family;
use super::pod::annotations::is_json_list;
use super::{resources, selectors};
use crate::constraints::distinct;
use crate::faults::Faults;
use crate::rules::Judged;
use crate::spot::Spot;

/// A new Node keeps its status.
pub(super) fn node(Judged { new: node, old }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let taints = node.at("metadata.annotations").get("scheduler.alpha.kubernetes.io/taints");
    if !taints.text().is_empty() && !is_json_list(taints.text()) {
        faults.invalid(taints, "must be a list of taints in JSON");
    }
    if old.is_none() {
        amounts(node.get("status"), faults);
        let swap = node.at("status.nodeInfo.swap.capacity");
        if swap.int().is_some_and(|bytes| bytes <= 0) {
            faults.invalid(swap, "must be greater than zero");
        }
    }
}

pub(super) fn spec(Judged { new: spec, old }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let purpose = |taint| (Spot::get(taint, "key").text(), taint.get("effect").text());
    distinct(spec.get("taints").items(), purpose, "an earlier one has the same key and effect", faults);
    one_per_family(spec.get("podCIDRs"), spec.get("podCIDRs").items(), faults);
    let Some(old) = old else { return };
    if !old.get("podCIDRs").is_empty() {
        faults.immutable(spec.get("podCIDRs"), old.get("podCIDRs"));
    }
    if old.has("providerID") {
        faults.immutable(spec.get("providerID"), old.get("providerID"));
    }
}

pub(super) fn status(Judged { new: status, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    amounts(status, faults);
    let whole = |address| (Spot::get(address, "type").text(), address.get("address").text());
    distinct(status.get("addresses").items(), whole, "", faults);
}

fn amounts(status: Spot<'_>, faults: &mut Faults<'_, '_>) {
    for amount in [status.each("capacity.*"), status.each("allocatable.*")].concat() {
        resources::value(amount, faults);
    }
}

pub(super) fn runtime_class(Judged { new: class, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    resources::overhead(class.at("overhead.podFixed"), faults);
    distinct(class.each("scheduling.tolerations.*"), selectors::tolerated, "", faults);
}
