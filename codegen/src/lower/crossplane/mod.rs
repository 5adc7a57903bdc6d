//! The conventions of Crossplane: the references of managed resources, and the kinds that XRDs define.

mod composites;
mod references;

pub(super) use composites::{XRD_KIND, add_composites};
pub(super) use references::read;
