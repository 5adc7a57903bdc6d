//! Check: every mistake in the lowered CRDs is reported, and what is left becomes the model.

mod crd;
mod defaults;
mod extensions;
mod fields;
mod plain;
mod references;
mod rules;
mod schema;
mod structure;
mod targets;

use std::collections::HashMap;

pub(crate) use fields::Fields;
pub(crate) use references::placeholders;

use crate::diagnostics::{Report, Sources};
use crate::model::Crd;
use crate::parallel;
use crate::tree::Tree;

pub(crate) fn check(trees: Vec<Tree>, sources: &Sources, report: &mut Report) -> Vec<Crd> {
    let mut crds = Vec::new();
    for (crd, found) in parallel::map(trees, |tree| {
        let mut found = Report::default();
        (crd::check(tree, sources, &mut found), found)
    }) {
        crds.extend(crd);
        report.absorb(found);
    }
    report_repeats(&crds, sources, report);
    crds.sort_by(|a, b| (&a.group, &a.kind).cmp(&(&b.group, &b.kind)));
    targets::check(&crds, report);
    crds
}

fn report_repeats(crds: &[Crd], sources: &Sources, report: &mut Report) {
    let (mut names, mut kinds) = (HashMap::new(), HashMap::new());
    for crd in crds.iter().filter(|crd| !crd.name.is_empty()) {
        if let Some(first) = names.insert(&crd.name, crd.at) {
            report.error(
                crd.at,
                format!("a CRD called `{}` is already defined at {}", crd.name, sources.describe(first)),
            );
        } else if let Some(first) = kinds.insert((&crd.group, &crd.kind), crd.at) {
            let earlier = sources.describe(first);
            report.error(crd.at, format!("the kind `{}` in `{}` is already defined at {earlier}", crd.kind, crd.group));
        }
    }
}
