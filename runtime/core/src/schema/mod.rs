//! Holding an object to its shapes: pruning, defaulting, list types, and pairing it with the old one.

mod growth;
mod pairs;
mod prepared;
mod ratchet;
mod reading;
pub(crate) mod uniqueness;
mod walk;

pub(crate) use growth::MOST_DEFAULTED_BYTES;
pub(crate) use pairs::Pairs;
pub(crate) use prepared::{Prepared, PreparedDefault};
pub(crate) use ratchet::Ratchet;
pub use reading::{normalize, prune};
pub(crate) use walk::{Mode, Walk};
