//! The conventions of Crossplane: the references of managed resources, and the kinds that XRDs define.

mod composites;
mod references;

#[cfg(feature = "cli")]
pub(super) use composites::XRD_KIND;
pub(super) use composites::add_composites;
pub(super) use references::read;
