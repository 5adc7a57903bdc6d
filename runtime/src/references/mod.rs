//! Listing and resolving the references that `x-crdc-reference` declares.
//!
//! A kind that has any gets `references`, `resolve` and `clear_resolved` methods; [`Validator`](crate::Validator) has
//! the same for JSON.

#[cfg(feature = "client")]
mod cluster;
#[cfg(feature = "controller")]
mod index;
#[cfg(feature = "controller")]
mod stores;

#[cfg(feature = "client")]
pub use cluster::Cluster;
pub use crdc_core::references::{
    Lookup, LookupError, Manifests, Reference, ResolveError, Resolved, Selection, State, Target, Unresolved,
};
#[cfg(feature = "controller")]
pub use index::Index;
#[cfg(feature = "controller")]
pub use stores::{Stores, TargetStore};
