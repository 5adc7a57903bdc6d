//! Ingresses and their classes.

use crdc_core::go::net;

use super::Judged;
use crate::faults::Faults;

pub(super) fn ingress(Judged { new: ingress, old }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let spec = ingress.get("spec");
    if spec.get("rules").is_empty() && !spec.has("defaultBackend") {
        faults.required(spec, "must have rules or a defaultBackend");
    }
    for host in spec.get("rules").items().map(|rule| rule.get("host")) {
        if net::parse_legacy_ip(host.text()).is_some() {
            faults.invalid(host, "must be a DNS name, not an IP address");
        }
    }
    if old.is_some() {
        return;
    }
    let annotation = ingress.at("metadata.annotations").get("kubernetes.io/ingress.class");
    let class = spec.get("ingressClassName");
    if annotation.exists() && class.exists() && annotation.text() != class.text() {
        faults.invalid(annotation, "must match spec.ingressClassName");
    }
}

pub(super) fn path(Judged { new: entry, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    if !matches!(entry.get("pathType").text(), "Exact" | "Prefix") {
        return;
    }
    let path = entry.get("path");
    faults.require(path, "the types Exact and Prefix need one");
    let inside = ["//", "/./", "/../", "%2f", "%2F"].into_iter().find(|part| path.text().contains(part));
    if let Some(part) = inside {
        faults.invalid(path, &format!("must not contain '{part}'"));
    } else if path.text().ends_with("/.") || path.text().ends_with("/..") {
        faults.invalid(path, "must not end with '/.' or '/..'");
    }
}

pub(super) fn parameters(Judged { new: reference, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    match reference.get("scope").text() {
        "Namespace" => faults.require(reference.get("namespace"), "the scope Namespace needs it"),
        "Cluster" => faults.forbid(reference.get("namespace"), "is only for the scope Namespace"),
        _ => {}
    }
}
