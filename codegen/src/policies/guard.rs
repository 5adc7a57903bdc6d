//! The webhook entry that has a write judged if a conversion keeps something in its object. No policy can convert an object.

use crdc_core::tooling::KEPT_ANNOTATION;

use super::nodes::{list, map, strings, text};
use crate::check::conversions::CA_ANNOTATION;
use crate::diagnostics::Report;
use crate::model::Crd;
use crate::tree::{Tree, Value};

/// A ValidatingWebhookConfiguration for the server that converts `crd`, if it has conversions.
pub fn guard(crd: &Crd, report: &mut Report) -> Option<Tree> {
    let converter = crd.plain.path("spec.conversion.webhook.clientConfig").filter(|_| !crd.legs.is_empty())?;
    let Some(client) = validating_client(converter) else {
        let harm = format!("nothing stops a write that edits the annotation {KEPT_ANNOTATION}");
        report.warning(converter.at, format!("this webhook's path does not end in /convert, so {harm}"));
        return None;
    };
    let keeps = |object| format!("{object}.metadata.?annotations[?'{KEPT_ANNOTATION}'].hasValue()");
    let is_involved = format!("{} || oldObject != null && {}", keeps("object"), keeps("oldObject"));
    let rule = map([
        ("apiGroups", strings([&crd.group])),
        ("apiVersions", strings(["*"])),
        ("operations", strings(["CREATE", "UPDATE"])),
        ("resources", strings([&crd.plural])),
    ]);
    let name = format!("crdc-kept.{}", crd.name);
    let webhook = map([
        ("name", text(&name)),
        ("admissionReviewVersions", strings(["v1"])),
        ("sideEffects", text("None")),
        ("failurePolicy", text("Fail")),
        ("clientConfig", client),
        ("matchConditions", list([map([("name", text("annotated")), ("expression", text(&is_involved))])])),
        ("rules", list([rule])),
    ]);
    let mut metadata = map([("name", text(&name)), ("labels", map([("app.kubernetes.io/managed-by", text("crdc"))]))]);
    if let Some(authority) = crd.plain.path("metadata.annotations").and_then(|all| all.get(CA_ANNOTATION)) {
        metadata.get_or_insert("annotations", || map([(CA_ANNOTATION, authority.clone())]));
    }
    Some(map([
        ("apiVersion", text("admissionregistration.k8s.io/v1")),
        ("kind", text("ValidatingWebhookConfiguration")),
        ("metadata", metadata),
        ("webhooks", list([webhook])),
    ]))
}

/// The same server's `/validate`.
fn validating_client(converter: &Tree) -> Option<Tree> {
    let mut client = converter.clone();
    let address = client.path_mut(if converter.get("url").is_some() { "url" } else { "service.path" })?;
    address.value = Value::String(format!("{}/validate", address.as_str()?.strip_suffix("/convert")?));
    Some(client)
}
