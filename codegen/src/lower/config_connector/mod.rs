//! The conventions of Google's Config Connector.

mod catalog;
mod descriptions;
mod enforcement;
mod iam;
mod identity;
mod immutable;
mod mappings;
mod names;
mod references;
mod secrets;
mod values;

use super::marks::Mark;
use super::view;
use crate::diagnostics::Report;
use crate::tree::Tree;
use catalog::Catalog;

pub(super) fn read(crds: &[Tree], others: &[Tree], report: &mut Report) -> Vec<Mark> {
    let crds = view::crds_in(crds, names::GROUP_SUFFIX);
    let catalog = Catalog::new(&crds, others);
    let mut marks = Vec::new();
    for crd in crds {
        let mapping = catalog.mapping(crd.group, crd.kind);
        // What holds for every kind follows from the group alone, so that is the place that it is given.
        let group_at = crd.tree.path("spec.group").unwrap_or(crd.tree).at;
        for root in crd.roots() {
            marks.push(Mark::exempt_user(&root.address, names::CONTROLLER, group_at));
            marks.extend(immutable::annotations(crd, mapping, &root.address, group_at));
        }
        let fields = crd.fields();
        marks.extend(immutable::fields(crd, mapping, &fields, report));
        marks.extend(references::read(crd, &fields, &catalog, report));
        for field in &fields {
            if let Some(mark) = iam::member(crd, field, report).or_else(|| secrets::reference(crd, field, report)) {
                marks.push(mark);
            }
        }
    }
    marks
}
