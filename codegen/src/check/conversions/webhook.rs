//! A CRD that has a conversion is never installed without a webhook, since the server would then drop what moves.

use super::Document;
use crate::diagnostics::Report;
use crate::tree::Tree;

/// The Service of `deploy/webhook.yaml`, whose Certificate has the same name.
const NAMESPACE: &str = "crdc";
const SERVICE: &str = "crdc-webhook";
/// cert-manager fills in the `caBundle` from the Certificate that this names.
pub const CA_ANNOTATION: &str = "cert-manager.io/inject-ca-from";

/// Gives `crd` that Service, unless it names a webhook of its own.
pub fn wire(crd: &mut Tree, document: &Document<'_>, report: &mut Report) {
    if let Some(written) = crd.path("spec.conversion") {
        if written.text("strategy") != "Webhook" {
            report.error(written.at, "this CRD has a Conversion, so its strategy must be `Webhook`, or be left out");
        }
        return;
    }
    let at = document.at;
    let text = |text: &str| Tree::string(text, at);
    let service = Tree::map([("namespace", text(NAMESPACE)), ("name", text(SERVICE)), ("path", text("/convert"))], at);
    let client = Tree::map([("service", service)], at);
    let webhook = Tree::map([("conversionReviewVersions", Tree::strings(["v1"], at)), ("clientConfig", client)], at);
    if let Some(spec) = crd.get_mut("spec") {
        spec.get_or_insert("conversion", || Tree::map([("strategy", text("Webhook")), ("webhook", webhook)], at));
    }
    let metadata = crd.get_mut("metadata");
    if let Some(annotations) = metadata.and_then(|it| it.get_or_insert("annotations", || Tree::map([], at))) {
        annotations.get_or_insert(CA_ANNOTATION, || text(&format!("{NAMESPACE}/{SERVICE}")));
    }
}
