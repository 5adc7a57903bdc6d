//! `--kustomize`: building kustomizations, and tracing what they build back to the files that it came from.

mod blame;
mod build;
mod complaint;
mod confine;
mod lineage;
mod written;

pub(super) use blame::point_at_sources;
pub(super) use build::build_all;
