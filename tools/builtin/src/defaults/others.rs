//! The defaults of the kinds that hold no pod.

use std::collections::HashSet;

use crdc_document::{Document, Id};

use super::{is_empty_at, supply, supply_entries, supply_from, supply_list};
use crate::strategy::service::is_reached_from_outside;

pub(super) fn autoscaler(doc: &mut Document, spec: Id) {
    const BY_CPU: &str =
        r#"[{"type":"Resource","resource":{"name":"cpu","target":{"type":"Utilization","averageUtilization":80}}}]"#;
    const UP: &str =
        r#"[{"type":"Pods","value":4,"periodSeconds":15},{"type":"Percent","value":100,"periodSeconds":15}]"#;
    const DOWN: &str = r#"[{"type":"Percent","value":100,"periodSeconds":15}]"#;
    supply_list(doc, spec, "metrics", BY_CPU);
    let Some(behavior) = doc.id_at(spec, "behavior") else { return };
    supply(doc, behavior, "scaleUp.stabilizationWindowSeconds", "0");
    supply(doc, behavior, "scaleUp.selectPolicy", r#""Max""#);
    supply(doc, behavior, "scaleUp.policies", UP);
    supply(doc, behavior, "scaleDown.selectPolicy", r#""Max""#);
    supply(doc, behavior, "scaleDown.policies", DOWN);
}

pub(super) fn csi_driver(doc: &mut Document, spec: Id) {
    supply_list(doc, spec, "volumeLifecycleModes", r#"["Persistent"]"#);
}

pub(super) fn device_request(doc: &mut Document, request: Id) {
    if doc.text_at(request, "allocationMode") == "ExactCount" {
        supply(doc, request, "count", "1");
    }
}

pub(super) fn limit_range(doc: &mut Document, item: Id) {
    if doc.text_at(item, "type") == "Container" {
        supply_entries(doc, item, "default", "max");
        supply_entries(doc, item, "defaultRequest", "default");
        supply_entries(doc, item, "defaultRequest", "min");
    }
}

pub(crate) fn namespace(doc: &mut Document, namespace: Id) {
    if let Some(name) = doc.id_at(namespace, "metadata.name") {
        doc.put_copy(namespace, "metadata.labels[kubernetes.io/metadata.name]", name);
    }
}

pub(super) fn network_policy(doc: &mut Document, spec: Id) {
    let types = if is_empty_at(doc, spec, "egress") { r#"["Ingress"]"# } else { r#"["Ingress","Egress"]"# };
    supply_list(doc, spec, "policyTypes", types);
}

/// `podCIDR` is the first of `podCIDRs`, and wins where they differ.
pub(super) fn node_ranges(doc: &mut Document, spec: Id) {
    supply_from(doc, spec, "podCIDR", "podCIDRs[0]");
    if doc.text_at(spec, "podCIDR") != doc.text_at(spec, "podCIDRs[0]")
        && let Some(range) = doc.id_at(spec, "podCIDR")
    {
        doc.delete(spec, "podCIDRs");
        let item = doc.copy(range);
        doc.put_item(spec, "podCIDRs", item);
    }
}

pub(super) fn node_status(doc: &mut Document, status: Id) {
    if doc.at(status, "allocatable").is_none() {
        supply_from(doc, status, "allocatable", "capacity");
    }
}

/// What `stringData` has, `data` loses.
pub(super) fn secret(doc: &mut Document, secret: Id) {
    let Some(data) = doc.id_at(secret, "data") else { return };
    let plain = doc.children_at(secret, "stringData").into_iter().map(|value| doc.node(value).key().to_owned());
    let plain: HashSet<_> = plain.collect();
    doc.retain(data, |member| !plain.contains(member.key()));
}

pub(super) fn service(doc: &mut Document, service: Id) {
    let Some(spec) = doc.id_at(service, "spec") else { return };
    match doc.text_at(spec, "sessionAffinity") {
        "None" => doc.delete(spec, "sessionAffinityConfig"),
        "ClientIP" => _ = supply(doc, spec, "sessionAffinityConfig.clientIP.timeoutSeconds", "10800"),
        _ => {}
    }
    for port in doc.children_at(spec, "ports") {
        supply_from(doc, port, "targetPort", "port");
    }
    if is_reached_from_outside(doc.node(spec).into()) {
        supply(doc, spec, "externalTrafficPolicy", r#""Cluster""#);
    }
    if matches!(doc.text_at(spec, "type"), "ClusterIP" | "NodePort" | "LoadBalancer") {
        supply(doc, spec, "internalTrafficPolicy", r#""Cluster""#);
    }
    if doc.text_at(spec, "type") == "LoadBalancer" {
        supply(doc, spec, "allocateLoadBalancerNodePorts", "true");
        for ingress in doc.children_at(service, "status.loadBalancer.ingress") {
            if doc.at(ingress, "ip").is_some() {
                supply(doc, ingress, "ipMode", r#""VIP""#);
            }
        }
    }
}

pub(super) fn subject(doc: &mut Document, subject: Id) {
    if matches!(doc.text_at(subject, "kind"), "User" | "Group") {
        supply(doc, subject, "apiGroup", r#""rbac.authorization.k8s.io""#);
    }
}
