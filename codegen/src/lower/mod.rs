//! Lower: vendors' conventions and overlays become keys in the CRDs' own schemas.

mod ack;
mod config_connector;
mod marks;
mod overlay;
mod spec;

use crate::Dialect;
use crate::diagnostics::{Place, Report, Sources};
use crate::load::Documents;
use crate::tree::Tree;

pub(crate) fn lower(documents: Documents, dialect: Dialect, sources: &Sources, report: &mut Report) -> Vec<Tree> {
    let Documents { mut crds, overlays, others } = documents;
    if dialect == Dialect::Auto {
        let mut marks = config_connector::read(&crds, &others, report);
        marks.extend(ack::read(&crds, &others, sources, report));
        marks.into_iter().for_each(|mark| mark.write(&mut crds));
    }
    for overlay in &overlays {
        overlay::apply(overlay, &mut crds, report);
    }
    crds
}

/// The name and the schema of each version that has one.
fn schemas(crd: &mut Tree) -> impl Iterator<Item = (String, &mut Tree)> {
    let versions = crd.path_mut("spec.versions").map(Tree::items_mut).unwrap_or_default();
    versions
        .iter_mut()
        .filter_map(|version| Some((version.text("name").to_owned(), version.path_mut("schema.openAPIV3Schema")?)))
}

/// The schema at `steps` below `metadata` (`labels`, then a label's name), described on demand.
fn metadata_field<'a>(root: &'a mut Tree, steps: &[&str], at: Place) -> Option<&'a mut Tree> {
    let mut schema = root;
    for (depth, &name) in ["metadata"].iter().chain(steps).enumerate() {
        let is_map = depth == 0 || depth == 1 && matches!(name, "labels" | "annotations");
        let described = || Tree::map([("type", Tree::string(if is_map { "object" } else { "string" }, at))], at);
        schema = schema.get_or_insert("properties", || Tree::map([], at))?.get_or_insert(name, described)?;
    }
    Some(schema)
}
