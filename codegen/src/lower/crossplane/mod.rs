//! The conventions of Crossplane: the references of managed resources, and the kinds that XRDs define.

mod composites;
mod provider_configs;
mod references;
mod resolvers;

pub(super) use composites::{XRD_KIND, add_composites};
pub(super) use references::read;
pub use resolvers::shared_group;
