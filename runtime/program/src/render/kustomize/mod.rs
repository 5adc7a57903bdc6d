//! Building kustomizations, and tracing what they build back to the files that it came from.

mod blame;
mod build;
mod complaint;
pub(super) mod confine;
mod graph;
mod lineage;
mod written;

pub(crate) use blame::point_at_sources;
pub(super) use build::{Built, build_all, run};
pub(super) use graph::{Graph, Reach};
