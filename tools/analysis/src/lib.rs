//! What can be said of CRDs that the compiler has checked: how they changed, what they enforce, and what to improve.
//!
//! Depend on `crdc`, which re-exports what is for users.

pub mod diff;
pub mod draft;
pub mod explain;
pub mod export;
pub mod kinds;
pub mod lints;
pub mod reference;
pub mod resolvers;
pub mod samples;
