//! The resources that a pod has as a whole.

use crate::faults::Faults;
use crate::rules::resources::{at_most, is_huge_pages};
use crate::spot::Spot;
use crate::totals;

pub(super) fn check(spec: Spot<'_>, faults: &mut Faults<'_, '_>) {
    let own = spec.get("resources");
    if !own.exists() {
        return;
    }
    if spec.at("os.name").text() == "windows" {
        return faults.forbidden(own, "cannot be set in a windows pod");
    }
    faults.forbid(own.get("claims"), "only a container can have these");
    for amount in own.get("limits").items().chain(own.get("requests").items()) {
        if !matches!(amount.key(), "cpu" | "memory") && !is_huge_pages(amount.key()) {
            faults.invalid_key(amount, "a pod itself can only have cpu, memory and huge pages");
        }
    }
    for list in ["requests", "limits"] {
        let needed = totals::of(spec, list);
        for amount in own.get(list).items().filter(|amount| list == "requests" || is_huge_pages(amount.key())) {
            if let Some(total) = needed.get(amount.key())
                && amount.thousandths().is_some_and(|offered| offered < total.thousandths)
            {
                faults.invalid(amount, &format!("must be at least the containers' total of {total}"));
            }
        }
    }
    let limits = own.get("limits").by_key();
    for amount in spec.each("containers.*.resources.limits.*") {
        if let Some(&limit) = limits.get(amount.key()) {
            at_most(amount, limit, "the pod's limit", faults);
        }
    }
}
