//! Server-side apply: who owns which fields, and the merge that goes by it.
//!
//! Each function takes objects in one document, leaves them as they are, and adds its result there. They recurse along
//! the data, which a write limits to [`DEEPEST`](crate::write::DEEPEST) levels.

mod children;
mod compare;
mod extract;
mod field_set;
mod last_applied;
mod managers;
mod merge;
mod misfits;
mod owned;
mod remove;
mod updater;

pub use extract::keep_owned;
pub(crate) use field_set::FieldSet;
pub use last_applied::{LAST_APPLIED, last_applied, outgrows_annotations};
pub(crate) use managers::{Entry, Managers, Operation};
pub use managers::{has_applied, upgrade_client_side};
pub use merge::merge;
pub use misfits::{Misfit, MisfitKind};
pub(crate) use misfits::{Repeats, misfits};
pub use updater::Conflict;
pub(crate) use updater::{Updater, UpdaterError};
