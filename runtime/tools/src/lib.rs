//! The programs around a validator: the manifest checker, the command line and the admission webhook.
//!
//! Depend on `crdc-runtime`, which re-exports them.

#![forbid(unsafe_code)]
#![deny(missing_docs)]

#[cfg(any(feature = "cli", feature = "webhook"))]
mod answer_json;
#[cfg(feature = "yaml")]
pub mod check;
#[cfg(feature = "cli")]
pub mod cli;
#[cfg(any(feature = "yaml", feature = "webhook"))]
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
mod escape;
#[cfg(feature = "webhook")]
pub mod webhook;

/// This crate's files by path, which crdc copies into the crates that it generates.
#[cfg(feature = "source")]
#[doc(hidden)]
pub static SOURCE: &[(&str, &str)] = include!("../source.rs");
