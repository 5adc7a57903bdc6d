//! Whether an object that the old version stores can satisfy a claim: a proof that none does, or one that does.

mod building;
mod editor;
mod proof;
mod samples;
mod search;

pub(super) use proof::is_impossible;
pub(super) use search::{Goal, find};
