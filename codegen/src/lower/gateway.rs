//! The conventions of Gateway API.

use crdc_core::support::ANY_KIND;

use super::marks::{Layout, Mark, Target};
use super::view::{self, Field, has_string};
use crate::diagnostics::Report;
use crate::tree::Tree;

const GROUPS: [&str; 2] = ["gateway.networking.k8s.io", "gateway.networking.x-k8s.io"];
const GRANT: Option<&str> = Some("grant");

pub(super) fn read(crds: &[Tree], report: &mut Report) -> Vec<Mark> {
    let mut marks = Vec::new();
    for crd in view::crds_in(crds, "").into_iter().filter(|crd| GROUPS.contains(&crd.group)) {
        for field in crd.fields() {
            let Some((usual, permission)) = convention(&field) else { continue };
            if ["group", "kind", "name"].iter().all(|part| has_string(field.element(), part)) {
                // An implementation may take any other kind too, so no object is refused.
                let kinds = usual.into_iter().chain([("", ANY_KIND)]);
                let to = kinds.map(|(group, kind)| Target::new(group, kind, Vec::new(), field.at)).collect();
                let layout = Layout { group: Some("group"), permission, allow_empty: true, ..Layout::default() };
                marks.extend(Mark::reference(crd, &field, layout, Ok(to), report));
            }
        }
    }
    marks
}

type Usual = Option<(&'static str, &'static str)>;

/// The group and kind that a field mostly names, and what must allow that. A Gateway's class is left out, since it comes
/// with the implementation.
fn convention(field: &Field<'_>) -> Option<(Usual, Option<&'static str>)> {
    Some(match field.name {
        "parentRefs" | "parentRef" => (Some((GROUPS[0], "Gateway")), Some("listener")),
        "backendRefs" | "backendRef" => (Some(("", "Service")), GRANT),
        "certificateRefs" | "clientCertificateRef" => (Some(("", "Secret")), GRANT),
        "caCertificateRefs" => (Some(("", "ConfigMap")), GRANT),
        "targetRefs" | "extensionRef" => (None, None),
        _ => return None,
    })
}
