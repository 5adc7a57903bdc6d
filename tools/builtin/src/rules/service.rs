//! Services and their endpoints. Which addresses and node ports are free is for a cluster to say.

use std::collections::HashSet;

use crdc_core::Reason;
use crdc_core::go::{names, net};

use super::Judged;
use crate::faults::Faults;
use crate::formats::Format;
use crate::spot::Spot;

const HEADLESS: &str = "None";

pub(super) fn spec(Judged { new: spec, old }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let kind = spec.get("type").text();
    ports(spec, faults);
    if kind == "ExternalName" {
        external_name(spec.get("externalName"), faults);
    } else {
        cluster_ip(spec, old, faults);
    }
    spec.get("externalIPs").items().for_each(|address| routable(address, faults));
    for range in spec.get("loadBalancerSourceRanges").items() {
        for problem in Format::Cidr.text_problems(range.text().trim(), faults.release) {
            faults.invalid(range, &problem);
        }
    }
    let timeout = spec.at("sessionAffinityConfig.clientIP.timeoutSeconds");
    if spec.get("sessionAffinity").text() == "ClientIP"
        && timeout.int().is_some_and(|time| !(1..=86400).contains(&time))
    {
        faults.invalid(timeout, "must be between 1 and 86400, inclusive");
    }
    let misplaced = fields_of_other_types(spec);
    // When an update leaves such a field without a use, the server drops it.
    let stale: Vec<_> = old.map(fields_of_other_types).unwrap_or_default();
    let is_left_behind = |field: Spot<'_>| old.is_some() && stale.iter().all(|other| other.0.key() != field.key());
    for (field, detail) in misplaced {
        if !is_left_behind(field) || !old.is_some_and(|old| had(old, field)) {
            faults.forbidden(field, detail);
        }
    }
    if let Some(old) = old.filter(|old| old.get("type").text() == kind && kind == "LoadBalancer")
        && spec.has("loadBalancerClass")
    {
        faults.immutable(spec.get("loadBalancerClass"), old.get("loadBalancerClass"));
    }
}

/// Whether the old spec had a field of this name, itself or in a port.
fn had(old: Spot<'_>, field: Spot<'_>) -> bool {
    old.get("ports").items().chain([old]).any(|owner| owner.has(field.key()))
}

/// The fields that are set, though they are not for this type of Service, each with the reason.
fn fields_of_other_types(spec: Spot<'_>) -> Vec<(Spot<'_>, &'static str)> {
    const ONLY_BALANCERS: &str = "is only for the type LoadBalancer";
    let kind = spec.get("type").text();
    let mut fields = Vec::new();
    if !matches!(kind, "ClusterIP" | "ExternalName" | "NodePort" | "LoadBalancer") {
        return fields;
    }
    if kind != "LoadBalancer" {
        fields.extend(
            ["allocateLoadBalancerNodePorts", "loadBalancerClass"].map(|name| (spec.get(name), ONLY_BALANCERS)),
        );
        if !spec.get("loadBalancerSourceRanges").is_empty() {
            fields.push((spec.get("loadBalancerSourceRanges"), ONLY_BALANCERS));
        }
    }
    if kind != "LoadBalancer" || spec.get("externalTrafficPolicy").text() != "Local" {
        fields
            .push((spec.get("healthCheckNodePort"), "is only for a LoadBalancer whose externalTrafficPolicy is Local"));
    }
    if kind == "ExternalName" || kind == "ClusterIP" && spec.get("externalIPs").is_empty() {
        fields.push((spec.get("externalTrafficPolicy"), "is only for a Service that is reached from outside"));
    }
    if kind == "ClusterIP" {
        fields.extend(spec.get("ports").items().map(|port| (port.get("nodePort"), "is not for the type ClusterIP")));
    }
    if kind == "ExternalName" {
        let lists = [spec.get("clusterIPs"), spec.get("ipFamilies")].into_iter().filter(|list| !list.is_empty());
        let addresses = lists.chain([spec.get("clusterIP"), spec.get("ipFamilyPolicy")]);
        fields.extend(addresses.map(|field| (field, "is not for the type ExternalName")));
    }
    fields.retain(|field| field.0.exists());
    fields
}

fn ports(spec: Spot<'_>, faults: &mut Faults<'_, '_>) {
    let ports = spec.get("ports");
    if ports.is_empty() && spec.get("clusterIP").text() != HEADLESS && spec.get("type").text() != "ExternalName" {
        faults.required(ports, "only a headless Service or an ExternalName can do without");
    }
    named_if_several(ports, faults);
    let mut taken = HashSet::new();
    for port in ports.items() {
        for number in [port.get("port"), port.get("nodePort")] {
            if number.int().is_some_and(|int| !taken.insert((number.key(), int, port.get("protocol").text()))) {
                faults.refuse(number, Reason::Duplicate, "with the same protocol");
            }
        }
    }
}

fn named_if_several(ports: Spot<'_>, faults: &mut Faults<'_, '_>) {
    if ports.len() > 1 {
        ports.items().for_each(|port| faults.require(port.get("name"), "each of several ports needs one"));
    }
}

fn external_name(name: Spot<'_>, faults: &mut Faults<'_, '_>) {
    faults.require(name, "the type ExternalName needs it");
    let problems = name.as_str().map(|text| names::dns1123_subdomain(text.strip_suffix('.').unwrap_or(text)));
    for problem in problems.unwrap_or_default() {
        faults.invalid(name, &problem);
    }
}

fn cluster_ip(spec: Spot<'_>, old: Option<Spot<'_>>, faults: &mut Faults<'_, '_>) {
    let address = spec.get("clusterIP");
    let addresses = spec.get("clusterIPs");
    for each in addresses.items().chain([address]).filter(|each| each.text() != HEADLESS) {
        faults.format(each, Format::Ip);
    }
    if address.text() == HEADLESS && matches!(spec.get("type").text(), "NodePort" | "LoadBalancer") {
        faults.invalid(address, "only the type ClusterIP can be headless");
    }
    let Some(old) = old else {
        if addresses.items().next().is_some_and(|first| first.text() != address.text()) {
            faults.invalid(addresses, "must start with clusterIP");
        }
        return;
    };
    // One that is left out keeps its address. An old manifest without one got some address, though not `None`.
    let before = old.get("clusterIP");
    let has_changed = if before.exists() { address.text() != before.text() } else { address.text() == HEADLESS };
    if address.exists() && has_changed && old.get("type").text() != "ExternalName" {
        faults.invalid(address, "field is immutable");
    }
}

fn routable(address: Spot<'_>, faults: &mut Faults<'_, '_>) {
    let Some(ip) = net::parse_legacy_ip(address.text()) else { return };
    if ip.is_unspecified() || ip.is_loopback() || net::is_link_local_unicast(ip) || net::is_link_local_multicast(ip) {
        faults.invalid(address, "may not be unspecified, loopback or link-local");
    }
}

pub(super) fn endpoint_subset(Judged { new: subset, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let addresses = subset.get("addresses").items().chain(subset.get("notReadyAddresses").items());
    if addresses.clone().next().is_none() {
        faults.required(subset, "must have addresses or notReadyAddresses");
    }
    addresses.for_each(|address| routable(address.get("ip"), faults));
    named_if_several(subset.get("ports"), faults);
}
