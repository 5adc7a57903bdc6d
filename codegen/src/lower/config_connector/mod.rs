//! The conventions of Google's Config Connector.

mod catalog;
mod descriptions;
mod immutable;
mod mappings;
mod references;
mod values;

use super::marks::Mark;
use super::spec;
use crate::diagnostics::Report;
use crate::tree::Tree;
use catalog::Catalog;

const GROUP_SUFFIX: &str = ".cnrm.cloud.google.com";
const ANNOTATION_PREFIX: &str = "cnrm.cloud.google.com/";
const CONTROLLER: &str = "system:serviceaccount:[a-z0-9.-]+:cnrm-controller-manager.*";

pub(super) fn read(crds: &[Tree], others: &[Tree], report: &mut Report) -> Vec<Mark> {
    let kinds = spec::kinds(crds, GROUP_SUFFIX);
    let catalog = Catalog::new(&kinds, others);
    let mut marks = Vec::new();
    for kind in kinds {
        let mapping = catalog.mapping(kind.group, kind.name);
        let group_at = kind.crd.path("spec.group").unwrap_or(kind.crd).at;
        let mut fields = Vec::new();
        for (address, root) in kind.roots() {
            marks.push(Mark::exempt_user(&address, CONTROLLER, group_at));
            marks.extend(immutable::annotations(kind, mapping, &address, group_at));
            fields.extend(spec::fields(root, &address));
        }
        marks.extend(immutable::fields(kind, mapping, &fields, report));
        marks.extend(references::read(kind, &fields, &catalog, report));
    }
    marks
}
