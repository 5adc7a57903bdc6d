//! The conventions of Flux.

use crdc_core::support::Traits;

use super::marks::{Layout, Mark, Target};
use super::view::{self, CrdView, Field, has_string, property};
use crate::diagnostics::Report;
use crate::tree::Tree;

const GROUP_SUFFIX: &str = ".toolkit.fluxcd.io";
const SOURCE_GROUP: &str = "source.toolkit.fluxcd.io";
const READY: &[(&str, bool)] = &[("Ready", true)];

pub(super) fn read(crds: &[Tree], report: &mut Report) -> Vec<Mark> {
    let mut marks = Vec::new();
    for crd in view::crds_in(crds, GROUP_SUFFIX) {
        for field in crd.fields() {
            let to = targets(crd, &field);
            if !to.is_empty() && has_string(field.element(), "name") {
                // Whether an empty name is refused is the CRD's to say.
                let layout = Layout { allow_empty: true, ..Layout::default() };
                marks.extend(Mark::reference(crd, &field, layout, Ok(to), report));
            }
        }
    }
    marks
}

/// None for a field that is no reference. Secrets and ConfigMaps are left out, as they are often made elsewhere.
fn targets(crd: CrdView<'_>, field: &Field<'_>) -> Vec<Target> {
    let target = |group: &str, kind: &str| Target {
        ready: READY,
        // It never gets a status.
        ready_if: (kind == "HelmRepository").then_some(("spec.type", "oci")),
        ..Target::new(group, kind, Vec::new(), field.at)
    };
    match (field.name, field.path.as_str()) {
        // Only a dependency must have seen its latest generation.
        (_, "spec.dependsOn") => vec![Target { traits: Traits::USUAL, ..target(crd.group, crd.kind) }],
        (_, "spec.include[*].repository") => vec![target(SOURCE_GROUP, "GitRepository")],
        ("sourceRef" | "chartRef", _) => {
            let kinds = property(field.schema, "kind").map(|kind| kind.items_at("enum")).unwrap_or_default();
            kinds.iter().filter_map(Tree::as_str).map(|kind| target(SOURCE_GROUP, kind)).collect()
        }
        _ => Vec::new(),
    }
}
