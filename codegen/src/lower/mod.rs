//! Lower: vendors' conventions and overlays become keys in the CRDs' own schemas.

mod ack;
mod config_connector;
mod crossplane;
mod cursor;
mod flux;
mod gateway;
mod marks;
mod metadata;
mod overlay;
mod view;

pub use crossplane::shared_group;

use crate::diagnostics::{Report, Sources};
use crate::dialect::Dialect;
use crate::load::Documents;
use crate::tree::Tree;

/// The vendors' kinds from which CRDs are made.
pub const DEFINING_KINDS: &[&str] = &[crossplane::XRD_KIND];

/// The CRDs, with all that the other documents add to them.
pub fn lower(documents: Documents, dialect: Dialect, sources: &Sources, report: &mut Report) -> Vec<Tree> {
    let Documents { mut crds, overlays, others, .. } = documents;
    if dialect == Dialect::Auto {
        crossplane::add_composites(&others, &mut crds, report);
        let mut marks = config_connector::read(&crds, &others, report);
        marks.extend(ack::read(&crds, &others, sources, report));
        marks.extend(crossplane::read(&crds, &others, report));
        marks.extend(flux::read(&crds, report));
        marks.extend(gateway::read(&crds, report));
        for mark in marks {
            mark.write(&mut crds);
        }
    }
    // Overlays come last, so that they can correct a dialect.
    overlay::apply_all(&overlays, &mut crds, report);
    crds
}
