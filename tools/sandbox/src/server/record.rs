//! One version of a stored object, with what the server looks up in it.

use std::net::Ipv4Addr;
use std::sync::Arc;

use crdc_core::tooling::Kind;
use crdc_document::path::follow;
use crdc_document::{Node, Tag};

/// What all the versions of a kind share in the store.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Resource {
    group: &'static str,
    plural: &'static str,
}

impl Resource {
    pub const EVENTS: Self = Self { group: "", plural: "events" };
    pub const NAMESPACES: Self = Self { group: "", plural: "namespaces" };
    pub const SERVICES: Self = Self { group: "", plural: "services" };

    pub fn of(kind: &Kind) -> Self {
        if kind.group() == "events.k8s.io" { Self::EVENTS } else { Self { group: kind.group(), plural: kind.plural } }
    }
}

/// Where an object is stored.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Key {
    pub resource: Resource,
    /// `namespace/name`, or `/name`. Lists come in the order of this text.
    pub path: String,
}

impl Key {
    pub fn new(kind: &Kind, namespace: &str, name: &str) -> Self {
        Self { resource: Resource::of(kind), path: format!("{namespace}/{name}") }
    }

    pub fn of_namespace(name: &str) -> Self {
        Self { resource: Resource::NAMESPACES, path: format!("/{name}") }
    }

    pub fn namespace(&self) -> &str {
        self.path.split_once('/').unwrap_or_default().0
    }

    pub fn name(&self) -> &str {
        self.path.split_once('/').unwrap_or_default().1
    }
}

/// An entry of `ownerReferences`.
#[derive(Clone)]
pub(super) struct Owner {
    pub api_version: String,
    pub kind: String,
    pub name: String,
    pub uid: String,
    pub blocks_deletion: bool,
}

/// What only one Service may have.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Claim {
    Address(Ipv4Addr),
    NodePort(i64),
}

#[derive(Clone)]
pub(super) struct Record {
    pub key: Key,
    /// The version through which it was last written.
    pub kind: &'static Kind,
    /// As etcd would hold it, without the defaults that reading adds.
    pub json: Arc<str>,
    /// Reading it through `kind` changes nothing in it.
    pub is_read_as_stored: bool,
    pub uid: String,
    pub labels: Vec<(String, String)>,
    pub owners: Vec<Owner>,
    pub finalizers: Vec<String>,
    pub is_deleting: bool,
    pub claims: Vec<Claim>,
}

impl Record {
    pub fn new(key: Key, kind: &'static Kind, stored: Node<'_>) -> Self {
        let below = |path| follow(stored, path).into_iter().flat_map(Node::children);
        let text = |node: Node<'_>| node.as_str().unwrap_or_default().to_owned();
        Self {
            kind,
            json: stored.to_go_json().into(),
            is_read_as_stored: false,
            uid: follow(stored, "metadata.uid").map(text).unwrap_or_default(),
            labels: below("metadata.labels").map(|label| (label.key().to_owned(), text(label))).collect(),
            owners: below("metadata.ownerReferences").map(owner).collect(),
            finalizers: below("metadata.finalizers").map(text).collect(),
            is_deleting: follow(stored, "metadata.deletionTimestamp").is_some(),
            claims: if key.resource == Resource::SERVICES { claims(stored) } else { Vec::new() },
            key,
        }
    }

    pub fn label(&self, key: &str) -> Option<&str> {
        self.labels.iter().find(|label| label.0 == key).map(|label| label.1.as_str())
    }

    pub fn has_finalizer(&self, name: &str) -> bool {
        self.finalizers.iter().any(|finalizer| finalizer == name)
    }
}

fn owner(reference: Node<'_>) -> Owner {
    let text = |name| reference.get_str(name).unwrap_or_default().to_owned();
    let blocks_deletion = reference.get("blockOwnerDeletion").and_then(Node::as_bool) == Some(true);
    Owner { api_version: text("apiVersion"), kind: text("kind"), name: text("name"), uid: text("uid"), blocks_deletion }
}

fn claims(service: Node<'_>) -> Vec<Claim> {
    let address = follow(service, "spec.clusterIP").and_then(|address| address.as_str()?.parse().ok());
    let ports =
        follow(service, "spec.ports").filter(|ports| ports.tag() == Tag::List).into_iter().flat_map(Node::children);
    let ports = ports.filter_map(|port| port.get("nodePort")).chain(follow(service, "spec.healthCheckNodePort"));
    ports.filter_map(Node::as_i64).map(Claim::NodePort).chain(address.map(Claim::Address)).collect()
}
