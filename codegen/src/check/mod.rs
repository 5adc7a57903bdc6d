//! Check: every mistake in the lowered CRDs is reported, and what is left becomes the model.

mod conditions;
mod context;
pub mod conversions;
mod crd;
mod defaults;
mod descriptions;
mod extensions;
mod junctors;
mod kept;
mod locks;
pub mod losses;
mod names;
mod paths;
mod plain;
mod references;
mod rules;
mod schema;
mod structure;
mod targets;

use std::collections::HashMap;

use crate::diagnostics::{Report, Sources};
use crate::model::Crd;
use crate::settings::Settings;
use crate::tree::Tree;
use crate::{install, parallel};

/// The CRDs by group, then kind. They are sound only if `report` has no error afterwards.
pub fn check(
    trees: Vec<Tree>,
    unneeded: &[Tree],
    conversions: &[Tree],
    sources: &Sources,
    settings: Settings,
    report: &mut Report,
) -> Vec<Crd> {
    let documents: Vec<_> = conversions.iter().filter_map(|tree| conversions::Document::read(tree, report)).collect();
    let checked = parallel::map(trees, |tree| {
        let mut own_report = Report::default();
        let start = tree.at;
        let name = tree.text("metadata.name").to_owned();
        let conversion = documents.iter().find(|document| document.is_about(&name));
        let crd = crd::check(tree, conversion, sources, settings, &mut own_report);
        (start, name, crd, own_report)
    });
    let mut crds = Vec::new();
    for (start, name, crd, own_report) in checked {
        report.absorb_about(start, &name, own_report);
        if let Some(crd) = crd {
            crds.push(crd);
        }
    }
    // Before sorting, so that it is the later one in the input that is blamed.
    report_repeats(&crds, sources, report);
    install::check_together(&crds, settings, report);
    crds.sort_by(|a, b| (&a.group, &a.kind).cmp(&(&b.group, &b.kind)));
    targets::check(&crds, unneeded, report);
    conversions::check(&mut crds, &documents, sources, report);
    crds
}

fn report_repeats(crds: &[Crd], sources: &Sources, report: &mut Report) {
    let mut names = HashMap::new();
    let mut kinds = HashMap::new();
    for crd in crds {
        if crd.name.is_empty() {
            continue;
        }
        let message = if let Some(earlier) = names.insert(&crd.name, crd.at) {
            format!(
                "a CRD called `{}` is already defined at {}, and the two differ",
                crd.name,
                sources.describe(earlier)
            )
        } else if let Some(earlier) = kinds.insert((&crd.group, &crd.kind), crd.at) {
            format!("the kind `{}` in `{}` is already defined at {}", crd.kind, crd.group, sources.describe(earlier))
        } else {
            continue;
        };
        report.repeat(crd.plain.at, &crd.name, crd.at, message);
    }
}
