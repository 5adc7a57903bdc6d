//! Objects for tests, from the CRD alone.
//!
//! Each generated kind gets `sample(seed)`, `example()`, `sample_update(seed)` and `sampler()`, and with the feature
//! `proptest` also `Arbitrary`.

#[cfg(feature = "proptest")]
mod strategy;
pub(crate) mod typed;

pub use crdc_sample::{Breach, Obstacle, SampleError, Sampler, assert_round_trips, assert_valid_conversions};
#[cfg(feature = "proptest")]
pub use strategy::{Objects, Shrinking, Updates, objects, updates};
pub use typed::Sampled;
