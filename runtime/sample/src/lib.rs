//! Objects from a CRD alone: valid ones, their updates, and ones that break a rule.
//!
//! A value is *drafted* from its schema's keywords, children first. If a rule then refuses it, it is *mended*: changed at
//! random where the rule's text points, for as long as no more rules break. Nothing here decides what is valid. The
//! kind's validator judges each step, and the whole object at the end.
//!
//! Depend on `crdc-runtime`, which re-exports what is for users.

#![deny(missing_docs)]

mod breach;
mod clues;
mod demands;
mod draft;
mod error;
mod fields;
mod judge;
mod keywords;
mod maker;
mod mend;
mod numbers;
mod random;
mod recipe;
mod round_trip;
mod sampler;
mod shrink;
mod strings;
#[doc(hidden)]
pub mod text;
mod updates;
mod value;

pub use breach::Breach;
pub use error::{Obstacle, SampleError};
pub use round_trip::{assert_round_trips, assert_valid_conversions};
pub use sampler::Sampler;
pub use shrink::Shrinker;
