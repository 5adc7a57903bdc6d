//! Compiles Kubernetes CustomResourceDefinitions into Rust types and validators that answer as kube-apiserver does.
//!
//! In `build.rs`:
//!
//! ```no_run
//! fn main() -> Result<(), crdc::Error> {
//!     crdc::Config::new("crds").build()
//! }
//! ```
//!
//! And in the crate, which depends on `crdc-runtime`:
//!
//! ```text
//! pub mod crds {
//!     include!(concat!(env!("OUT_DIR"), "/crds/mod.rs"));
//! }
//! ```

#![forbid(unsafe_code)]
#![deny(missing_docs)]
// The model and the plan record some things that only the commands read.
#![cfg_attr(not(feature = "cli"), allow(dead_code))]

#[cfg(feature = "builtin")]
mod builtin;
mod cel;
mod check;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod command;
mod compiler;
mod config;
mod copies;
mod customize;
mod diagnostics;
mod dialect;
#[cfg(feature = "link")]
pub mod diff;
mod emit;
#[cfg(feature = "cli")]
mod explain;
mod export;
mod fields;
mod formats;
mod functions;
mod install;
mod keywords;
mod link;
#[cfg(feature = "cli")]
mod lints;
mod load;
mod lower;
mod model;
mod name;
mod parallel;
mod place_pattern;
mod plan;
mod select;
mod settings;
mod template;
mod tree;
mod write;

#[cfg(feature = "builtin")]
pub use builtin::Builtin;
#[cfg(feature = "builtin")]
#[doc(hidden)]
pub use builtin::rerecord;
#[cfg(feature = "link")]
pub use config::Linked;
pub use config::{Config, Generated};
/// The runtime, whose types a linked validator takes and gives.
#[cfg(feature = "link")]
pub use crdc_runtime;
pub use crdc_runtime::Release;
pub use diagnostics::{Diagnostic, Error};
pub use dialect::Dialect;
pub use emit::package::Runtime;
