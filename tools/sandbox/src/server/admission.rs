//! What the server asks of a write besides its object: that its namespace is there, and that nothing would act on it
//! which the sandbox lacks.

use crdc_core::tooling::Kind;
use crdc_core::write::Part;
use crdc_document::Node;
use crdc_document::path::follow;
use serde_json::json;

use super::record::{Key, Resource};
use super::route::Verb;
use super::{Ask, Failure, State};

/// Those that every cluster has. All but the last cannot be deleted.
const FIRST_NAMESPACES: [&str; 4] = ["default", "kube-system", "kube-public", "kube-node-lease"];

pub(super) fn is_namespace(kind: &Kind) -> bool {
    Resource::of(kind) == Resource::NAMESPACES
}

pub(super) fn is_immortal(kind: &Kind, name: &str) -> bool {
    is_namespace(kind) && FIRST_NAMESPACES[..3].contains(&name)
}

impl State {
    /// They are stored only once somebody looks, since that links the built-in kinds.
    pub(super) fn add_first_namespaces(&mut self) {
        if std::mem::replace(&mut self.has_first_namespaces, true) {
            return;
        }
        for name in FIRST_NAMESPACES {
            self.act(
                Verb::Create,
                self.kinds.namespaces(),
                Part::Object,
                &Key::of_namespace(""),
                &json!({"metadata": {"name": name}}),
            );
        }
    }

    pub(super) fn admit(&self, ask: Ask<'_>, object: Node<'_>, is_new: bool) -> Result<(), Failure> {
        let Ask { kind, call, .. } = ask;
        let name = follow(object, "metadata.name").and_then(Node::as_str).unwrap_or_default();
        if is_new && kind.namespaced {
            match self.store.get(&Key::of_namespace(&call.namespace)) {
                Some(namespace) if namespace.is_deleting => {
                    return Err(Failure::namespace_is_terminating(kind, name, &call.namespace));
                }
                None if self.has_first_namespaces || !FIRST_NAMESPACES.contains(&call.namespace.as_str()) => {
                    return Err(Failure::not_found(self.kinds.namespaces(), &call.namespace));
                }
                _ => {}
            }
        }
        match self.unmodelled_effect(ask, object, is_new).filter(|_| kind.builtin.is_some()) {
            Some(effect) => Err(Failure::not_modelled(effect)),
            None => Ok(()),
        }
    }

    /// What a real server would do with this object, or because of it.
    fn unmodelled_effect(
        &self,
        Ask { kind, call, .. }: Ask<'_>,
        object: Node<'_>,
        is_new: bool,
    ) -> Option<&'static str> {
        let text = |path| follow(object, path).and_then(Node::as_str).unwrap_or_default();
        // crdc's own enforce the extensions and guard what conversions keep, which happens here anyway.
        let is_ours = || text("metadata.labels[app.kubernetes.io/managed-by]") == "crdc";
        match kind.kind {
            "ValidatingWebhookConfiguration" | "ValidatingAdmissionPolicyBinding" if is_ours() => None,
            "MutatingWebhookConfiguration" | "ValidatingWebhookConfiguration" => Some("admission webhooks"),
            "ValidatingAdmissionPolicyBinding" => Some("admission policies other than crdc's"),
            "APIService" => Some("aggregated APIs"),
            "Pod" | "PersistentVolumeClaim" if is_new && self.has_limit_range(&call.namespace) => {
                Some("what a LimitRange does")
            }
            "Pod" if is_new && self.has_pod_security(&call.namespace) => Some("Pod Security Admission"),
            _ => None,
        }
    }

    fn has_limit_range(&self, namespace: &str) -> bool {
        let limit_ranges = self.kinds.find("v1", "limitranges").map(Resource::of);
        limit_ranges.is_some_and(|resource| self.store.range(resource, &format!("{namespace}/"), "").next().is_some())
    }

    fn has_pod_security(&self, namespace: &str) -> bool {
        let namespace = self.store.get(&Key::of_namespace(namespace));
        namespace
            .is_some_and(|it| it.label("pod-security.kubernetes.io/enforce").is_some_and(|level| level != "privileged"))
    }
}
