//! Dynamic resource allocation. The CEL of a selector is not compiled here.

use std::collections::{HashMap, HashSet};

use crdc_core::Reason;
use crdc_document::Tag;

use super::resources::is_extended;
use crate::faults::Faults;
use crate::formats::Format;
use crate::rules::Judged;
use crate::spot::Spot;

const LONGEST_PARAMETERS: usize = 10 * 1024;
const MOST_PROPERTIES: usize = 32;

pub(super) fn class(Judged { new: spec, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let name = spec.get("extendedResourceName");
    if name.exists() && !is_extended(name.text()) {
        faults.invalid(name, "must be the name of an extended resource, such as example.com/gpu");
    }
}

pub(super) fn opaque(Judged { new: configuration, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let parameters = configuration.get("parameters");
    let Some(node) = parameters.node() else { return };
    if node.tag() != Tag::Object {
        faults.invalid(parameters, "must be an object");
    } else if node.to_json().len() > LONGEST_PARAMETERS {
        faults.refuse(parameters, Reason::TooLong, &format!("may not be more than {LONGEST_PARAMETERS} bytes"));
    }
}

pub(super) fn claim(Judged { new: claim, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    must_be_requests(
        &[claim.each("constraints.*.requests.*"), claim.each("config.*.requests.*")].concat(),
        claim,
        faults,
    );
}

fn must_be_requests(names: &[Spot<'_>], claim: Spot<'_>, faults: &mut Faults<'_, '_>) {
    let mut requests = HashSet::new();
    for request in claim.get("requests").items() {
        let name = request.get("name").text();
        requests.insert(name.to_owned());
        requests.extend(request.each("firstAvailable.*.name").iter().map(|part| format!("{name}/{}", part.text())));
    }
    for &name in names {
        if !requests.contains(name.text()) {
            faults.refuse(name, Reason::NotFound, "the claim has no such request");
        }
    }
}

/// An exact one, or one of several alternatives.
pub(super) fn request(Judged { new: request, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    if request.get("allocationMode").text() == "All" {
        faults.forbid(request.get("count"), "is only for the allocationMode ExactCount");
    }
    for toleration in request.get("tolerations").items().filter(|each| each.get("operator").text() == "Exists") {
        faults.forbid(toleration.get("value"), "the operator Exists takes none");
    }
}

pub(super) fn constraint(Judged { new: constraint, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let is_distinct = constraint.has("distinctAttribute") && !constraint.has("matchAttribute");
    let attribute = constraint.get(if is_distinct { "distinctAttribute" } else { "matchAttribute" });
    faults.require(attribute, "");
    faults.format(attribute, Format::AttributeName);
    if attribute.exists() && !attribute.text().contains('/') {
        faults.invalid(attribute, "must have a domain, as example.com/model does");
    }
}

pub(super) fn slice(Judged { new: spec, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    for flag in
        [spec.get("allNodes"), spec.get("perDeviceNodeSelection")].into_iter().chain(spec.each("devices.*.allNodes"))
    {
        if flag.flag() == Some(false) {
            faults.invalid(flag, "must be true, or left out");
        }
    }
    let sets = spec.get("sharedCounters").items();
    let counters: HashMap<_, _> = sets.map(|set| (set.get("name").text(), set.get("counters").by_key())).collect();
    for device in spec.get("devices").items() {
        if device.get("attributes").len() + device.get("capacity").len() > MOST_PROPERTIES {
            faults.invalid(device, &format!("may have at most {MOST_PROPERTIES} attributes and capacities together"));
        }
        let chooses_nodes = ["allNodes", "nodeName", "nodeSelector"].iter().any(|name| device.has(name));
        if chooses_nodes != spec.get("perDeviceNodeSelection").may_be_true() {
            faults.invalid(
                device,
                "must have nodeName, nodeSelector or allNodes with perDeviceNodeSelection, and only then",
            );
        }
        if device.get("bindingConditions").is_empty() != device.get("bindingFailureConditions").is_empty() {
            faults.invalid(device, "must have both bindingConditions and bindingFailureConditions, or neither");
        }
        if !device.get("allowMultipleAllocations").may_be_true() {
            for policy in device.each("capacity.*.requestPolicy") {
                faults.forbidden(policy, "needs allowMultipleAllocations");
            }
        }
        for counter in device.each("consumesCounters.*.counters.*") {
            let set = counters.get(counter.owner().owner().get("counterSet").text());
            if set.is_none_or(|set| !set.contains_key(counter.key())) {
                faults.invalid_key(counter, "the slice's sharedCounters have no such counter in this set");
            }
        }
    }
}

pub(super) fn claim_status(Judged { new: status, old }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let allocation = status.get("allocation");
    if !status.get("reservedFor").is_empty() && !allocation.exists() {
        faults.forbidden(status.get("reservedFor"), "needs an allocation");
    }
    if let Some(old) = old.filter(|old| old.has("allocation") && allocation.exists()) {
        faults.immutable(allocation, old.get("allocation"));
    }
    let names = [allocation.each("devices.results.*.request"), allocation.each("devices.config.*.requests.*")].concat();
    must_be_requests(&names, status.owner().at("spec.devices"), faults);
    // The server itself drops what is said of a device that has just been given back.
    let owners = old.into_iter().chain([status]);
    let allocated: HashSet<_> =
        owners.flat_map(|status| status.each("allocation.devices.results.*")).map(identity).collect();
    for device in status.get("devices").items().filter(|&device| !allocated.contains(&identity(device))) {
        faults.invalid(device, "is not allocated to this claim");
    }
}

fn identity(device: Spot<'_>) -> [&str; 3] {
    ["driver", "pool", "device"].map(|name| device.get(name).text())
}
