//! Documents: JSON values in an arena, the readers that fill it, and the paths that lead into it.
//!
//! This is for crdc's other crates, which are tied to this exact version.

pub mod allowance;
mod arena;
pub mod escape;
#[cfg(feature = "files")]
pub mod files;
pub mod go;
pub mod path;
pub mod secret;
#[cfg(feature = "files")]
mod spelling;
#[cfg(feature = "files")]
pub mod yaml;

pub use arena::*;
#[cfg(feature = "files")]
pub use spelling::closest;
