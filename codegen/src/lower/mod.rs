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
use view::CrdView;

use crate::demand::Demand;
use crate::diagnostics::{Report, Sources};
use crate::dialect::Dialect;
use crate::load::Documents;
use crate::tree::Tree;

/// The vendors' kinds from which CRDs are made.
pub const DEFINING_KINDS: &[&str] = &[crossplane::XRD_KIND];

pub struct Lowered {
    /// With all that the other documents add to them.
    pub crds: Vec<Tree>,
    /// Those that are not in demand.
    pub unneeded: Vec<Tree>,
}

pub fn lower(
    mut documents: Documents,
    dialect: Dialect,
    demand: Option<&Demand>,
    sources: &Sources,
    report: &mut Report,
) -> Lowered {
    if dialect == Dialect::Auto {
        crossplane::add_composites(&documents.others, &mut documents.crds, report);
    }
    let needs = demand.map_or_else(|| vec![true; documents.crds.len()], |demand| demand.needs(&documents));
    let Documents { mut crds, overlays, others, .. } = documents;
    if dialect == Dialect::Auto {
        // An overlay may build on a dialect's marks in any CRD.
        let is_wanted = |crd: &CrdView<'_>| needs[crd.position] || !overlays.is_empty();
        let mut marks = config_connector::read(&crds, &is_wanted, &others, report);
        marks.extend(ack::read(&crds, &is_wanted, &others, sources, report));
        marks.extend(crossplane::read(&crds, &is_wanted, &others, report));
        marks.extend(flux::read(&crds, report));
        marks.extend(gateway::read(&crds, report));
        for mark in marks {
            mark.write(&mut crds);
        }
    }
    // Overlays come last, so that they can correct a dialect.
    overlay::apply_all(&overlays, &mut crds, report);
    let mut lowered = Lowered { crds: Vec::new(), unneeded: Vec::new() };
    for (crd, is_needed) in crds.into_iter().zip(needs) {
        if is_needed { lowered.crds.push(crd) } else { lowered.unneeded.push(crd) }
    }
    lowered
}
