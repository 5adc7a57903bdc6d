//! Storage classes, and what CSI drivers keep.

use std::collections::{BTreeMap, BTreeSet};

use crate::constraints::distinct;
use crate::faults::Faults;
use crate::gates::Gate;
use crate::rules::Judged;
use crate::spot::Spot;

pub(super) fn class(Judged { new: class, old }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    if let Some(old) = old {
        faults.not_newly_empty(class.get("parameters"), old.get("parameters"));
    }
    distinct(class.get("allowedTopologies").items(), topology, "an earlier term selects the same", faults);
    // The server takes a term without expressions for a repeat.
    for term in class.get("allowedTopologies").items().filter(|term| term.get("matchLabelExpressions").is_empty()) {
        faults.required(term.get("matchLabelExpressions"), "");
    }
}

fn topology(term: Spot<'_>) -> BTreeMap<&str, BTreeSet<&str>> {
    let labels = term.get("matchLabelExpressions").items();
    labels.map(|label| (label.get("key").text(), label.get("values").items().map(Spot::text).collect())).collect()
}

pub(super) fn driver(Judged { new: spec, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let audience = |request| Spot::get(request, "audience").text();
    distinct(spec.get("tokenRequests").items(), audience, "an earlier one has the same audience", faults);
}

/// A driver's entry can come and go, but not change.
pub(super) fn node(Judged { new: spec, old }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let Some(before) = old.map(|old| old.get("drivers").by_name()) else { return };
    let mutable: &[_] = if faults.is_on(Gate::Off) { &["allocatable"] } else { &[] };
    for driver in spec.get("drivers").items() {
        if let Some(&old) = before.get(driver.get("name").text()) {
            faults.frozen(driver, old, mutable, "may not change while the driver is listed");
        }
    }
}
