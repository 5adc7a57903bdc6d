//! Services. Which addresses and node ports are free, and which families there are, is for a cluster to say.

use std::collections::HashMap;

use crdc_core::support::Change;

use super::addresses::{self, one_per_family, routable};
use crate::constraints::distinct;
use crate::faults::Faults;
use crate::formats::Format;
use crate::gates::Gate;
use crate::rules::Judged;
use crate::spot::Spot;
use crate::strategy::service::is_reached_from_outside;

const HEADLESS: &str = "None";
const ONLY_BALANCERS: &str = "is only for the type LoadBalancer";

pub(super) fn service(Judged { new: service, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let annotations = service.at("metadata.annotations");
    let mode = annotations.get("service.kubernetes.io/topology-mode");
    let hints = annotations.get("service.kubernetes.io/topology-aware-hints");
    if mode.exists() && hints.exists() && mode.text() != hints.text() {
        faults.invalid(mode, &format!("must match the annotation {}", hints.key()));
    }
    let listed = service.at("spec.loadBalancerSourceRanges");
    let annotated = annotations.get("service.beta.kubernetes.io/load-balancer-source-ranges");
    for range in listed.items() {
        faults.text_format(range, range.text().trim(), Format::Cidr);
    }
    if listed.is_empty() && !annotated.text().trim().is_empty() {
        annotated.text().split(',').for_each(|range| faults.text_format(annotated, range.trim(), Format::Cidr));
    }
    if service.at("spec.type").text() != "LoadBalancer" {
        faults.forbid(if listed.is_empty() { annotated } else { listed }, ONLY_BALANCERS);
    }
}

pub(super) fn spec(Judged { new: spec, old }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    ports(spec, faults);
    if spec.get("type").text() == "ExternalName" {
        external_name(spec, faults);
    } else {
        cluster_addresses(spec, faults);
    }
    spec.get("externalIPs").items().for_each(|address| routable(address, faults));
    let timeout = spec.at("sessionAffinityConfig.clientIP.timeoutSeconds");
    if spec.get("sessionAffinity").text() == "ClientIP"
        && timeout.int().is_some_and(|time| !(1..=86400).contains(&time))
    {
        faults.invalid(timeout, "must be between 1 and 86400, inclusive");
    }
    let has_node_hints = faults.is_on(Gate::Since(Change::SameNodeTraffic));
    let preferences: &[_] =
        if has_node_hints { &["PreferClose", "PreferSameNode", "PreferSameZone"] } else { &["PreferClose"] };
    faults.one_of(spec.get("trafficDistribution"), preferences);
    fields_of_other_types(spec, faults);
    match old {
        Some(old) => update(spec, old, faults),
        None => new_node_ports(spec, faults),
    }
}

fn fields_of_other_types(spec: Spot<'_>, faults: &mut Faults<'_, '_>) {
    let kind = spec.get("type").text();
    if !matches!(kind, "ClusterIP" | "ExternalName" | "NodePort" | "LoadBalancer") {
        return;
    }
    if kind != "LoadBalancer" {
        faults.forbid(spec.get("allocateLoadBalancerNodePorts"), ONLY_BALANCERS);
        faults.forbid(spec.get("loadBalancerClass"), ONLY_BALANCERS);
    }
    if kind != "LoadBalancer" || spec.get("externalTrafficPolicy").text() != "Local" {
        faults
            .forbid(spec.get("healthCheckNodePort"), "is only for a LoadBalancer whose externalTrafficPolicy is Local");
    }
    if !is_reached_from_outside(spec) {
        faults.forbid(spec.get("externalTrafficPolicy"), "is only for a Service that is reached from outside");
    }
    for port in spec.each("ports.*.nodePort") {
        match kind {
            "ClusterIP" => faults.forbidden(port, "is not for the type ClusterIP"),
            "ExternalName" => {}
            _ => faults.format(port, Format::Port),
        }
    }
}

fn is_headless(spec: Spot<'_>) -> bool {
    spec.get("clusterIP").text() == HEADLESS
}

fn ports(spec: Spot<'_>, faults: &mut Faults<'_, '_>) {
    let ports = spec.get("ports");
    if ports.is_empty() && !is_headless(spec) && spec.get("type").text() != "ExternalName" {
        faults.required(ports, "only a headless Service or an ExternalName can do without");
    }
    named_if_several(ports, faults);
    for path in ["*.port", "*.nodePort"] {
        let numbers = ports.each(path).into_iter().filter(|number| number.int().is_some());
        distinct(
            numbers,
            |number| (number.int(), number.owner().get("protocol").text()),
            "with the same protocol",
            faults,
        );
    }
}

pub(super) fn named_if_several(ports: Spot<'_>, faults: &mut Faults<'_, '_>) {
    if ports.len() > 1 {
        ports.items().for_each(|port| faults.require(port.get("name"), "each of several ports needs one"));
    }
}

/// In a new Service, only ports of one number can share a node port.
fn new_node_ports(spec: Spot<'_>, faults: &mut Faults<'_, '_>) {
    if !matches!(spec.get("type").text(), "NodePort" | "LoadBalancer") {
        return;
    }
    let mut holders = HashMap::new();
    for port in spec.get("ports").items() {
        let (Some(outer), Some(inner)) = (port.get("nodePort").int(), port.get("port").int()) else { continue };
        let (holder, protocol) = *holders.entry(outer).or_insert((inner, port.get("protocol").text()));
        if holder != inner && protocol != port.get("protocol").text() {
            faults.invalid(port.get("nodePort"), &format!("is already that of the port {holder}"));
        }
    }
    let health = spec.get("healthCheckNodePort");
    if health.int().is_some_and(|number| holders.contains_key(&number)) {
        faults.invalid(health, "is already the nodePort of a port");
    }
}

fn external_name(spec: Spot<'_>, faults: &mut Faults<'_, '_>) {
    let name = spec.get("externalName");
    match name.as_str() {
        Some(text) => faults.text_format(name, text.strip_suffix('.').unwrap_or(text), Format::DnsSubdomain),
        None => faults.required(name, "the type ExternalName needs it"),
    }
    let address = if spec.has("clusterIP") { spec.get("clusterIP") } else { spec.get("clusterIPs") };
    for field in [address, spec.get("ipFamilies"), spec.get("ipFamilyPolicy")] {
        if field.as_str().is_some() || !field.is_empty() {
            faults.forbidden(field, "is not for the type ExternalName");
        }
    }
}

fn cluster_addresses(spec: Spot<'_>, faults: &mut Faults<'_, '_>) {
    let address = spec.get("clusterIP");
    let addresses = spec.get("clusterIPs");
    let families = spec.get("ipFamilies");
    if addresses.first().is_some_and(|first| first.text() != address.text()) {
        faults.invalid(addresses, "must start with clusterIP");
    }
    if !is_headless(spec) {
        faults.format(address, Format::Ip);
    } else if matches!(spec.get("type").text(), "NodePort" | "LoadBalancer") {
        faults.invalid(address, "only the type ClusterIP can be headless");
    } else if addresses.len() > 1 {
        faults.invalid(addresses, "None must stand alone");
    }
    addresses.items().skip(1).for_each(|second| faults.format(second, Format::Ip));
    one_per_family(addresses, addresses.items(), faults);
    for (address, family) in addresses.items().zip(families.items()) {
        if addresses::parse(address).is_some_and(|ip| family.text() == if ip.is_ipv4() { "IPv6" } else { "IPv4" }) {
            faults.invalid(family, &format!("is not the family of the address {}", address.text()));
        }
    }
    let policy = spec.get("ipFamilyPolicy");
    let is_dual_by_default = is_headless(spec) && spec.get("selector").is_empty();
    let is_single = policy.text() == "SingleStack" || !policy.exists() && !is_dual_by_default;
    if is_single && (addresses.len() == 2 || families.len() == 2) {
        faults.invalid(policy, "two addresses or families need PreferDualStack or RequireDualStack");
    }
}

/// An old manifest may lack what the server gave the Service, which is then not known.
fn update(spec: Spot<'_>, old: Spot<'_>, faults: &mut Faults<'_, '_>) {
    let types = [spec, old].map(|spec| spec.get("type").text());
    if types == ["LoadBalancer"; 2] {
        faults.immutable(spec.get("loadBalancerClass"), old.get("loadBalancerClass"));
        if spec.has("healthCheckNodePort") && old.has("healthCheckNodePort") {
            faults.immutable(spec.get("healthCheckNodePort"), old.get("healthCheckNodePort"));
        }
    }
    if types.contains(&"ExternalName") {
        return;
    }
    if is_headless(spec) != is_headless(old) {
        return faults.invalid(spec.get("clusterIP"), "field is immutable");
    }
    for name in ["clusterIPs", "ipFamilies"] {
        let list = spec.get(name);
        let has_changed = list.items().zip(old.get(name).items()).any(|(new, old)| new.text() != old.text());
        if has_changed && !is_headless(spec) {
            let is_first = name == "clusterIPs" && spec.get("clusterIP").text() != old.get("clusterIP").text();
            faults.invalid(if is_first { spec.get("clusterIP") } else { list }, "field is immutable");
        }
        if list.len() == 1 && old.get(name).len() == 2 && spec.get("ipFamilyPolicy").text() != "SingleStack" {
            faults.invalid(spec.get("ipFamilyPolicy"), &format!("must be SingleStack for {name} to lose one"));
        }
    }
}

pub(super) fn status(Judged { new: status, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let points = status.at("loadBalancer.ingress");
    if !points.is_empty() && status.owner().at("spec.type").text() != "LoadBalancer" {
        faults.forbidden(points, ONLY_BALANCERS);
    }
    for point in points.items().filter(|point| !point.has("ip")) {
        faults.forbid(point.get("ipMode"), "needs an ip");
    }
}
