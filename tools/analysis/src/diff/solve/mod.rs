//! Whether an object that the old version stores can satisfy a claim: a proof that none does, or one that does.

mod building;
mod editor;
mod mending;
mod proof;
mod relations;
mod samples;
mod scaffolds;
mod search;

pub(super) use proof::{Marking, is_impossible};
pub(super) use scaffolds::Scaffolds;
pub(super) use search::{Goal, find};
