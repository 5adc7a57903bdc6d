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

#![deny(missing_docs)]

mod runtime;

#[cfg(feature = "link")]
pub use crdc_analysis::diff;
#[cfg(feature = "builtin")]
pub use crdc_builtin::Builtin;
#[cfg(feature = "link")]
pub use crdc_codegen::Linked;
pub use crdc_codegen::{Config, Diagnostic, Dialect, Error, Generated, Release};
/// The runtime, whose types a linked validator takes and gives.
#[cfg(feature = "link")]
pub use crdc_runtime;
pub use runtime::Runtime;
#[doc(hidden)]
pub use runtime::{runtime_files, runtime_lock};
