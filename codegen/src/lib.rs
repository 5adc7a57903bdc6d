//! The compiler: CRDs go through `load`, `lower`, `check` and `plan`, and then to `emit` or `link`.
//!
//! Depend on `crdc`, which re-exports what is for users. The modules are for its other crates.

pub mod cel;
pub mod check;
pub mod compiler;
mod config;
pub mod copies;
mod customize;
pub mod demand;
pub mod diagnostics;
mod dialect;
pub mod emit;
pub mod fields;
mod formats;
pub mod functions;
pub mod install;
pub mod keywords;
pub mod link;
pub mod load;
pub mod lower;
pub mod markdown;
pub mod model;
mod name;
pub mod parallel;
mod place_pattern;
pub mod plan;
pub mod policies;
mod rust_syntax;
mod select;
pub mod settings;
mod template;
pub mod tree;
pub mod wording;
pub mod write;

#[cfg(feature = "link")]
pub use config::Linked;
pub use config::{Config, Generated};
pub use crdc_core::Release;
pub use crdc_report::Diagnostic;
pub use diagnostics::Error;
pub use dialect::Dialect;
