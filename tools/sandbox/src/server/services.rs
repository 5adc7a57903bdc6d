//! The addresses and node ports of Services, in a cluster that has only IPv4.

use std::collections::HashMap;
use std::net::Ipv4Addr;
use std::ops::RangeInclusive;

use crdc_core::tooling::Kind;
use crdc_core::{Cause, Reason};
use crdc_document::{Document, Id, Node};

use super::record::{Claim, Record};
use super::{Failure, State};

/// kubeadm's default.
#[cfg_attr(not(feature = "kube"), allow(dead_code))]
pub(crate) const SERVICE_RANGE: &str = "10.96.0.0/12";
/// Those of that range that a Service may have. The first is the API server's own.
const ADDRESSES: RangeInclusive<u32> =
    Ipv4Addr::new(10, 96, 0, 2).to_bits()..=Ipv4Addr::new(10, 111, 255, 254).to_bits();
const NODE_PORTS: RangeInclusive<i64> = 30_000..=32_767;

/// The spec of an admitted Service, while it gets what it lacks.
struct Assignment<'a> {
    state: &'a mut State,
    doc: &'a mut Document,
    spec: Id,
    /// What it had before this write, and so may keep.
    held: &'a [Claim],
}

impl State {
    pub(super) fn assign_addresses(
        &mut self,
        doc: &mut Document,
        kind: &Kind,
        service: Id,
        stored: Option<&Record>,
    ) -> Result<(), Failure> {
        let Some(spec) = doc.id_at(service, "spec").filter(|&spec| doc.text_at(spec, "type") != "ExternalName") else {
            return Ok(());
        };
        let before =
            stored.map(|stored| doc.parse_json_str(&stored.json).expect("the store holds the JSON that it wrote"));
        if let Some(before) = before.filter(|_| doc.at(spec, "ipFamilyPolicy").is_none()) {
            doc.restore(service, "spec.ipFamilyPolicy", before);
        }
        // One that was made through its status has no address, and no update gives it one.
        let stays_without = before.is_some_and(|before| {
            doc.text_at(before, "spec.type") != "ExternalName" && doc.at(before, "spec.clusterIP").is_none()
        });
        let mut assignment = Assignment { state: self, doc, spec, held: stored.map_or(&[], |stored| &stored.claims) };
        let mut outcome = assignment.families();
        if !stays_without {
            outcome = outcome.and_then(|()| assignment.address());
        }
        let outcome = outcome.and_then(|()| assignment.node_ports());
        outcome.map_err(|cause| Failure::invalid(kind, doc.text_at(service, "metadata.name"), cause))
    }
}

impl Assignment<'_> {
    fn families(&mut self) -> Result<(), Cause> {
        let Self { doc, spec, .. } = self;
        // With no address and no pods, it is a name that any family may have.
        let is_only_a_name = doc.text_at(*spec, "clusterIP") == "None" && doc.children_at(*spec, "selector").is_empty();
        if doc.at(*spec, "ipFamilyPolicy").is_none() {
            doc.put_text(*spec, "ipFamilyPolicy", if is_only_a_name { "RequireDualStack" } else { "SingleStack" });
        }
        let policy = doc.text_at(*spec, "ipFamilyPolicy");
        let asked = doc.children_at(*spec, "ipFamilies");
        let mut families: Vec<_> =
            asked.iter().map(|&family| if doc.text_at(family, "") == "IPv6" { "IPv6" } else { "IPv4" }).collect();
        if !is_only_a_name && (policy == "RequireDualStack" || families.contains(&"IPv6")) {
            return Err(Cause::new("spec.ipFamilies", Reason::Invalid, "", "this cluster is not configured for IPv6"));
        }
        if families.is_empty() {
            families.push("IPv4");
        }
        if policy == "SingleStack" {
            families.truncate(1);
        } else if is_only_a_name && families.len() == 1 {
            families.push(if families[0] == "IPv4" { "IPv6" } else { "IPv4" });
        }
        doc.delete(*spec, "ipFamilies");
        for family in families {
            let item = doc.push_string(family);
            doc.put_item(*spec, "ipFamilies", item);
        }
        Ok(())
    }

    fn address(&mut self) -> Result<(), Cause> {
        let address = match self.doc.text_at(self.spec, "clusterIP") {
            "None" => return Ok(()),
            "" => self.pick(|random| Claim::Address(random.u32(ADDRESSES).into()), &[]),
            asked => {
                let address = asked.parse::<Ipv4Addr>().ok().filter(|address| ADDRESSES.contains(&address.to_bits()));
                address.map(Claim::Address).filter(|&claim| self.is_free(claim))
            }
        };
        let Some(Claim::Address(address)) = address else {
            return Err(Cause::new(
                "spec.clusterIPs",
                Reason::Invalid,
                "",
                &format!("the address is taken, or is not in {SERVICE_RANGE}"),
            ));
        };
        self.doc.put_text(self.spec, "clusterIP", &address.to_string());
        self.doc.delete(self.spec, "clusterIPs");
        let item = self.doc.push_string(&address.to_string());
        self.doc.put_item(self.spec, "clusterIPs", item);
        Ok(())
    }

    fn node_ports(&mut self) -> Result<(), Cause> {
        let service_type = self.doc.text_at(self.spec, "type");
        if service_type == "ClusterIP" {
            return Ok(());
        }
        let checks_health =
            service_type == "LoadBalancer" && self.doc.text_at(self.spec, "externalTrafficPolicy") == "Local";
        let wants_all = self.doc.at(self.spec, "allocateLoadBalancerNodePorts").and_then(Node::as_bool) != Some(false);
        let ports = self.doc.children_at(self.spec, "ports");
        let mut own: Vec<_> =
            ports.iter().filter_map(|&port| self.number(port, "nodePort")).map(Claim::NodePort).collect();
        // One port number has one node port, in all its protocols.
        let mut by_number: HashMap<_, _> = ports
            .iter()
            .filter_map(|&port| Some((self.number(port, "port"), self.number(port, "nodePort")?)))
            .collect();
        for (position, port) in ports.into_iter().enumerate() {
            let asked = self.number(port, "nodePort");
            if asked.is_some() || wants_all {
                let number = self.number(port, "port");
                let field = format!("spec.ports[{position}].nodePort");
                let node_port = self.node_port(asked.or(by_number.get(&number).copied()), &mut own, &field)?;
                by_number.entry(number).or_insert(node_port);
                self.doc.put_int(port, "nodePort", node_port);
            }
        }
        if checks_health {
            let node_port =
                self.node_port(self.number(self.spec, "healthCheckNodePort"), &mut own, "spec.healthCheckNodePort")?;
            self.doc.put_int(self.spec, "healthCheckNodePort", node_port);
        }
        Ok(())
    }

    /// The one that is asked for, or any that is free and not among its `own`.
    fn node_port(&mut self, asked: Option<i64>, own: &mut Vec<Claim>, field: &str) -> Result<i64, Cause> {
        let claim = match asked {
            Some(port) => {
                Some(Claim::NodePort(port)).filter(|&claim| NODE_PORTS.contains(&port) && self.is_free(claim))
            }
            None => self.pick(|random| Claim::NodePort(random.i64(NODE_PORTS)), own),
        };
        own.extend(claim);
        let Some(Claim::NodePort(port)) = claim else {
            let detail =
                format!("the port is taken, or is not between {} and {}", NODE_PORTS.start(), NODE_PORTS.end());
            return Err(Cause::new(field, Reason::Invalid, asked.unwrap_or(0), &detail));
        };
        Ok(port)
    }

    /// Tries so many that it all but surely finds the last free one.
    fn pick(&mut self, any: fn(&mut fastrand::Rng) -> Claim, own: &[Claim]) -> Option<Claim> {
        let State { random, store, .. } = self.state;
        std::iter::repeat_with(|| any(random))
            .take(100_000)
            .find(|claim| !store.is_claimed(*claim) && !own.contains(claim))
    }

    fn is_free(&self, claim: Claim) -> bool {
        self.held.contains(&claim) || !self.state.store.is_claimed(claim)
    }

    fn number(&self, owner: Id, name: &str) -> Option<i64> {
        self.doc.at(owner, name)?.as_i64()
    }
}
