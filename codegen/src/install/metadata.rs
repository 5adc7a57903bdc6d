//! A CRD's own `metadata`, which the server checks as it does any object's, and the approval of Kubernetes' groups.

use crdc_core::go::url::Url;
use crdc_core::support::{Kind, Serving, Shape};
use crdc_core::{Release, Request, Validator};
use crdc_document::path::steps;

use crate::diagnostics::{Place, Report};
use crate::tree::Tree;

const APPROVAL: &str = "api-approved.kubernetes.io";

/// Judges nothing but metadata.
static ANY_CRD: Validator = Validator::new(&[&[&Kind {
    api_version: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    plural: "customresourcedefinitions",
    serving: &Serving::PLAIN,
    namespaced: false,
    stored_as: None,
    status: false,
    scale: None,
    deprecation: None,
    shape: &Shape { resource: true, preserve: true, ..Shape::OBJECT },
    has_rules: false,
    marks: None,
    exempt_users: &[],
    siblings: &[],
    locks: &[],
    release: Release::DEFAULT,
    builtin: None,
}]]);

pub(super) fn check(crd: &Tree, report: &mut Report) {
    let Some(metadata) = crd.get("metadata") else { return };
    let object = [
        ("apiVersion", Tree::string("apiextensions.k8s.io/v1", crd.at)),
        ("kind", Tree::string("CustomResourceDefinition", crd.at)),
        ("metadata", metadata.clone()),
    ];
    if let Err(invalid) = ANY_CRD.validate(Request::create(Tree::map(object, crd.at).to_json().as_bytes())) {
        for cause in invalid.causes {
            report.error(nearest_place(crd, &cause.field), cause.to_string());
        }
    }
    check_approval(crd.text("spec.group"), metadata, report);
}

fn nearest_place(mut tree: &Tree, path: &str) -> Place {
    for step in steps(path) {
        let item = step.parse().ok().and_then(|position: usize| tree.items().get(position));
        let Some(below) = item.or(tree.get(step)) else { break };
        tree = below;
    }
    tree.at
}

fn check_approval(group: &str, metadata: &Tree, report: &mut Report) {
    let is_under = |domain: &str| group.strip_suffix(domain).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'));
    if !is_under("k8s.io") && !is_under("kubernetes.io") {
        return;
    }
    let annotation = metadata.get("annotations").and_then(|annotations| annotations.get(APPROVAL));
    let text = annotation.and_then(Tree::as_str).unwrap_or_default();
    let is_url = Url::parse(text).is_ok_and(|url| !url.scheme().is_empty() && !url.host().is_empty());
    if !is_url && !text.starts_with("unapproved") {
        let wanted = "the URL of the review that approved it, or a reason that starts with `unapproved`";
        let message = format!("`{group}` is Kubernetes' own group, so the annotation `{APPROVAL}` must be {wanted}");
        report.error(annotation.unwrap_or(metadata).at, message);
    }
}
