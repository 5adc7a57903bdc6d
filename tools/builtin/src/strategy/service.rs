//! What a Service keeps of its addresses and ports in an update, and what it loses with its type.
//!
//! Handing out new ones is for whoever knows which are free.

use std::collections::{HashMap, HashSet};

use crdc_document::{Document, Id, Node, Numbers};

use super::Writing;
use crate::defaults::is_empty_at;
use crate::spot::Spot;

/// Whether a spec has a use for some fields.
type Need = fn(Spot<'_>) -> bool;

/// What is unchanged goes when an update leaves it without a use.
const BY_TYPE: [(Need, &[&str]); 7] = [
    (needs_address, &["clusterIP", "clusterIPs"]),
    (needs_address, &["ipFamilies"]),
    (needs_address, &["ipFamilyPolicy"]),
    (needs_health_port, &["healthCheckNodePort"]),
    (is_balancer, &["allocateLoadBalancerNodePorts"]),
    (is_balancer, &["loadBalancerClass"]),
    (is_reached_from_outside, &["externalTrafficPolicy"]),
];

pub(super) fn prepare(Writing { doc, subject, .. }: &mut Writing<'_>) {
    let Some(spec) = doc.id_at(subject.object, "spec").filter(|_| !subject.status_only) else { return };
    let Some(old) = subject.old.and_then(|old| doc.id_at(old, "spec")) else { return list_address(doc, spec) };
    list_address(doc, old);
    let mut specs = Specs { doc, new: spec, old };
    specs.keep_assigned();
    specs.align_addresses();
    specs.settle_families();
    specs.drop_unused();
    if !is_balancer(doc.node(spec).into()) {
        doc.delete(subject.object, "status.loadBalancer");
    }
}

/// `clusterIPs` starts with `clusterIP`.
fn list_address(doc: &mut Document, spec: Id) {
    if is_empty_at(doc, spec, "clusterIPs")
        && let Some(address) = doc.id_at(spec, "clusterIP")
    {
        let item = doc.copy(address);
        doc.put_item(spec, "clusterIPs", item);
    }
}

struct Specs<'a> {
    doc: &'a mut Document,
    new: Id,
    old: Id,
}

impl Specs<'_> {
    fn keep_assigned(&mut self) {
        if self.need(needs_address) == [true, true] {
            self.keep("clusterIP");
            self.keep("clusterIPs");
        }
        if self.need(needs_health_port) == [true, true] {
            self.keep("healthCheckNodePort");
        }
        if self.need(is_given_node_ports) == [true, true] {
            self.keep_node_ports();
        }
    }

    fn keep(&mut self, name: &str) {
        if is_empty_at(self.doc, self.new, name) {
            self.doc.restore(self.new, name, self.old);
        }
    }

    /// A port keeps that of its namesake, unless another one asks for it.
    fn keep_node_ports(&mut self) {
        let asked = self.node_ports(self.new);
        let ports = self.doc.children_at(self.old, "ports").into_iter();
        let before: HashMap<_, _> = ports.map(|port| (self.doc.text_at(port, "name").to_owned(), port)).collect();
        for port in self.doc.children_at(self.new, "ports") {
            let namesake = before.get(self.doc.text_at(port, "name"));
            let held = namesake.and_then(|&namesake| self.doc.at(namesake, "nodePort")?.as_i64());
            if let Some(held) = held.filter(|held| !asked.contains(held) && self.doc.at(port, "nodePort").is_none()) {
                self.doc.put_int(port, "nodePort", held);
            }
        }
    }

    /// An older client changes `clusterIP` alone.
    fn align_addresses(&mut self) {
        if self.is_same("clusterIP") {
            self.keep("clusterIPs");
        } else if self.is_same("clusterIPs") {
            self.doc.delete(self.new, "clusterIPs");
            list_address(self.doc, self.new);
        }
    }

    /// The policy stays unless another is named. Naming `SingleStack` is enough to give up a second address.
    fn settle_families(&mut self) {
        if !needs_address(self.doc.node(self.new).into()) {
            return;
        }
        self.keep("ipFamilyPolicy");
        if self.doc.text_at(self.new, "ipFamilyPolicy") != "SingleStack" {
            return;
        }
        for name in ["clusterIPs", "ipFamilies"] {
            if let Some(list) = self.doc.id_at(self.new, name).filter(|_| self.is_same(name)) {
                self.doc.retain(list, |item| item.index() == 0);
            }
        }
    }

    fn drop_unused(&mut self) {
        for (need, names) in BY_TYPE {
            if self.need(need) == [true, false] && names.iter().all(|name| self.is_same(name)) {
                names.iter().for_each(|name| self.doc.delete(self.new, name));
            }
        }
        if self.need(may_have_node_ports) == [true, false]
            && self.node_ports(self.old).is_superset(&self.node_ports(self.new))
        {
            for port in self.doc.children_at(self.new, "ports") {
                self.doc.delete(port, "nodePort");
            }
        }
    }

    /// Of the old spec, and of the new one.
    fn need(&self, need: Need) -> [bool; 2] {
        [self.old, self.new].map(|spec| need(self.doc.node(spec).into()))
    }

    fn is_same(&self, name: &str) -> bool {
        match [self.old, self.new].map(|spec| self.doc.at(spec, name).filter(|_| !is_empty_at(self.doc, spec, name))) {
            [Some(old), Some(new)] => old.equals(new, Numbers::ByValue),
            [old, new] => old.is_none() && new.is_none(),
        }
    }

    fn node_ports(&self, spec: Id) -> HashSet<i64> {
        let ports = self.doc.at(spec, "ports").into_iter().flat_map(Node::children);
        ports.filter_map(|port| port.get("nodePort")?.as_i64()).collect()
    }
}

fn needs_address(spec: Spot<'_>) -> bool {
    spec.get("type").text() != "ExternalName"
}

fn is_balancer(spec: Spot<'_>) -> bool {
    spec.get("type").text() == "LoadBalancer"
}

fn needs_health_port(spec: Spot<'_>) -> bool {
    is_balancer(spec) && spec.get("externalTrafficPolicy").text() == "Local"
}

fn may_have_node_ports(spec: Spot<'_>) -> bool {
    is_balancer(spec) || spec.get("type").text() == "NodePort"
}

fn is_given_node_ports(spec: Spot<'_>) -> bool {
    may_have_node_ports(spec) && !(is_balancer(spec) && spec.get("allocateLoadBalancerNodePorts").flag() == Some(false))
}

pub(crate) fn is_reached_from_outside(spec: Spot<'_>) -> bool {
    may_have_node_ports(spec) || spec.get("type").text() == "ClusterIP" && !spec.get("externalIPs").is_empty()
}
