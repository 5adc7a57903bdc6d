//! The behaviour of the Go libraries that kube-apiserver's answers depend on. Errors hold Go's exact message.

pub mod duration;
pub mod formats;
mod mail;
pub mod names;
pub mod net;
pub mod quantity;
#[cfg(feature = "regex")]
pub mod regex;
pub mod semver;
pub mod time;
pub mod url;

#[cfg(test)]
mod mutation_tests;
