//! Whether a target's owner allows a reference: by a ReferenceGrant, or by a Gateway's listeners.

use crdc_document::Node;
use crdc_document::go::text::quote;
use crdc_document::path::follow;

use super::answer::Failure;
use super::outcome::State;
use super::selection::Selection;
use super::target::Target;

pub(super) const GATEWAY_GROUP: &str = "gateway.networking.k8s.io";
pub(super) const GRANT_KIND: &str = "ReferenceGrant";
const NAME_LABEL: &str = "kubernetes.io/metadata.name";

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Permit {
    Grant(Applicant),
    Listener(Applicant, Attachment),
}

/// The referring object, as far as a permission goes by it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Applicant {
    pub group: &'static str,
    pub kind: &'static str,
    pub namespace: String,
}

/// Which listeners a route asks for.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Attachment {
    section: Option<String>,
    port: Option<i64>,
    hostnames: Vec<String>,
}

impl Applicant {
    /// Whether `grant`, which is in the target's namespace, lets it refer to `target`.
    pub fn is_granted(&self, grant: Node<'_>, target: &Target) -> bool {
        let is_from = |entry: Node<'_>| {
            [text(entry, "group"), text(entry, "kind"), text(entry, "namespace")]
                == [self.group, self.kind, &self.namespace]
        };
        let is_to = |entry: Node<'_>| {
            [text(entry, "group"), text(entry, "kind")] == [&target.group, &target.kind]
                && entry.get_str("name").is_none_or(|name| name == target.name)
        };
        children(grant, "spec.from").any(is_from) && children(grant, "spec.to").any(is_to)
    }

    pub fn lacks_grant(&self, target: &Target) -> Failure {
        let complaint = format!("has no {GRANT_KIND} beside it for a {} in {}", self.kind, quote(&self.namespace));
        Failure::of(target, State::NotPermitted, &complaint)
    }

    /// `rule` has `from` and `selector`. `namespace` is its own, unless that was not found; `None` if it is needed.
    fn is_in(&self, rule: Option<Node<'_>>, usual: &str, target: &Target, namespace: Option<Node<'_>>) -> Option<bool> {
        match rule.and_then(|rule| rule.get_str("from")).unwrap_or(usual) {
            "All" => Some(true),
            "Same" => Some(target.namespace.as_ref() == Some(&self.namespace)),
            "Selector" => {
                let selector = rule.and_then(|rule| rule.get("selector"));
                let selection = selector.and_then(|selector| Selection::read(target.clone(), selector, selector));
                selection.map_or(Some(false), |selection| self.has_labels(&selection, namespace))
            }
            _ => Some(false),
        }
    }

    /// The labels of a Namespace that is not at hand are not known, but for the one that holds its name.
    fn has_labels(&self, selection: &Selection, namespace: Option<Node<'_>>) -> Option<bool> {
        if namespace.is_none() && selection.keys().any(|key| key != NAME_LABEL) {
            return None;
        }
        Some(selection.matches_labels(|key| match key {
            NAME_LABEL => Some(&self.namespace),
            _ => follow(namespace?, "metadata.labels")?.get_str(key),
        }))
    }

    /// A listener that lists no kinds takes those that suit its protocol.
    fn suits(&self, listener: Node<'_>) -> bool {
        let mut listed = children(listener, "allowedRoutes.kinds").peekable();
        if listed.peek().is_some() {
            let is_it = |entry: Node<'_>| entry.get_str("group").unwrap_or(GATEWAY_GROUP) == self.group;
            return listed.any(|entry| is_it(entry) && text(entry, "kind") == self.kind);
        }
        let protocols: &[&str] = match self.kind {
            "HTTPRoute" | "GRPCRoute" => &["HTTP", "HTTPS"],
            "TLSRoute" => &["TLS"],
            "TCPRoute" => &["TCP", "TLS"],
            "UDPRoute" => &["UDP"],
            _ => return true,
        };
        let protocol = text(listener, "protocol");
        protocols.contains(&protocol) || !["HTTP", "HTTPS", "TLS", "TCP", "UDP"].contains(&protocol)
    }
}

impl Attachment {
    /// `reference` is one of the `route`'s.
    pub fn read(reference: Node<'_>, route: Node<'_>) -> Self {
        Self {
            section: reference.get_str("sectionName").map(str::to_owned),
            port: reference.get("port").and_then(Node::as_i64),
            hostnames: children(route, "spec.hostnames").filter_map(Node::as_str).map(str::to_owned).collect(),
        }
    }

    /// `parent` is the object that `target` names. Each step keeps some of its listeners, and the first that keeps none
    /// is the cause.
    pub fn check(
        &self,
        applicant: &Applicant,
        target: &Target,
        parent: Node<'_>,
        namespace: Option<Node<'_>>,
    ) -> Result<(), Failure> {
        let refused = |complaint: &str| Err(Failure::of(target, State::NotPermitted, complaint));
        let from = quote(&applicant.namespace);
        let unsure = || {
            let complaint = format!("exists, but goes by the labels of the Namespace {from}, which was not found");
            Err(Failure::of(target, State::Found, &complaint))
        };
        if applicant.kind.ends_with("ListenerSet") {
            let rule = follow(parent, "spec.allowedListeners.namespaces");
            return match applicant.is_in(rule, "None", target, namespace) {
                Some(true) => Ok(()),
                Some(false) => refused(&format!("allows no {} from {from}", applicant.kind)),
                None => unsure(),
            };
        }
        let mut listeners: Vec<_> = children(parent, "spec.listeners").collect();
        listeners.retain(|&listener| self.section.as_ref().is_none_or(|name| text(listener, "name") == name));
        listeners.retain(|&listener| self.port.is_none() || listener.get("port").and_then(Node::as_i64) == self.port);
        if listeners.is_empty() {
            let name = self.section.as_ref().map(|name| format!(" {}", quote(name))).unwrap_or_default();
            let port = self.port.map(|port| format!(" on port {port}")).unwrap_or_default();
            return Err(Failure::of(target, State::NotFound, &format!("has no listener{name}{port}")));
        }
        listeners.retain(|&listener| applicant.suits(listener));
        if listeners.is_empty() {
            return refused(&format!("has no such listener that takes a {}", applicant.kind));
        }
        let allows =
            |listener| applicant.is_in(follow(listener, "allowedRoutes.namespaces"), "Same", target, namespace);
        listeners.retain(|&listener| allows(listener) != Some(false));
        if listeners.is_empty() {
            return refused(&format!("has no such listener that allows routes from {from}"));
        }
        listeners.retain(|&listener| self.shares_host(text(listener, "hostname")));
        if listeners.is_empty() {
            return refused("has no such listener for any of the route's hostnames");
        }
        if listeners.iter().any(|&listener| allows(listener).is_some()) { Ok(()) } else { unsure() }
    }

    fn shares_host(&self, listening: &str) -> bool {
        let covers =
            |wildcard: &str, host: &str| wildcard.strip_prefix('*').is_some_and(|suffix| host.ends_with(suffix));
        let meets = |host: &String| host == listening || covers(listening, host) || covers(host, listening);
        listening.is_empty() || self.hostnames.is_empty() || self.hostnames.iter().any(meets)
    }
}

/// Whether a Gateway goes by the labels of a route's Namespace, which takes one more look-up.
pub(super) fn selects_namespaces(parent: Node<'_>) -> bool {
    parent.descendants().any(|node| node.is_named("from") && node.as_str() == Some("Selector"))
}

fn text<'a>(node: Node<'a>, name: &str) -> &'a str {
    node.get_str(name).unwrap_or_default()
}

fn children<'a>(node: Node<'a>, path: &str) -> impl Iterator<Item = Node<'a>> + use<'a> {
    follow(node, path).into_iter().flat_map(Node::children)
}
