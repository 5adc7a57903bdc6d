//! What the code that crdc generates links against, and the types that its users meet:
//! [`Validator`], [`Invalid`] and [`Cause`].
//!
//! No schema and no interpreter is in here. Generated code holds the facts; this crate holds the logic and the words.
//!
//! ```no_run
//! # static VALIDATOR: crdc_runtime::Validator = crdc_runtime::Validator::new(&[]);
//! use crdc_runtime::{Reason, Request};
//!
//! let topic = br#"{"apiVersion": "messaging.example.com/v1", "kind": "Topic", "metadata": {"name": "orders"},
//!                  "spec": {"tenantRef": {"name": "shop"}, "region": "eu-west", "partitions": 0}}"#;
//! // Generated code has one `VALIDATOR`, for all its kinds.
//! let invalid = VALIDATOR.validate(Request::create(topic)).unwrap_err();
//! assert_eq!(invalid.causes[0].field, "spec.partitions");
//! assert_eq!(invalid.causes[0].reason, Reason::Invalid);
//! ```
//!
//! | Module | Feature | Is for |
//! |---|---|---|
//! | [`references`] | | listing and resolving references |
//! | `convert` | `types` | quantities, times, durations, bytes and label selectors |
//! | `sample` | `sample`, `proptest` | valid and invalid objects for tests |
//! | `yaml` | `yaml` | checking manifests, with a line and a column for each problem |
//! | `cli` | `cli` | the command line of a validator program |
//! | `webhook` | `webhook` | an admission webhook to mount in a server |

#![deny(missing_docs)]

#[cfg(feature = "controller")]
mod guard;
pub mod references;
#[cfg(feature = "sample")]
pub mod sample;
#[cfg(feature = "types")]
mod types;
mod version;

pub use crdc_core::{Cause, Invalid, Reason, Release, Request, UnknownRelease, Validator, Verdict};
#[cfg(feature = "yaml")]
pub use crdc_manifests as yaml;
#[cfg(feature = "cli")]
pub use crdc_program as cli;
#[cfg(feature = "webhook")]
pub use crdc_webhook as webhook;
#[cfg(feature = "controller")]
pub use guard::DecodeReporter;
/// The version of k8s-openapi that generated types hold.
#[cfg(feature = "types")]
pub use k8s_openapi;
#[cfg(feature = "types")]
pub use {k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta, types::for_users::*};

/// For generated code. Not a public interface.
#[doc(hidden)]
pub mod support {
    pub use crdc_core::support::*;
    #[cfg(feature = "kube")]
    pub use kube_core;
    #[cfg(feature = "proptest")]
    pub use proptest;
    #[cfg(feature = "schemars")]
    pub use schemars;

    #[cfg(feature = "sample")]
    pub use crate::sample::typed::{sampled, sampler_of};
    #[cfg(feature = "types")]
    pub use crate::types::for_generated_code::*;

    /// Whether code that crdc `version` generated works with this runtime. Every release has this name for it.
    pub const fn is_version(version: &str) -> bool {
        crate::version::satisfies(env!("CARGO_PKG_VERSION"), version)
    }
}
