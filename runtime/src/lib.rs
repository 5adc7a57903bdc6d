//! What the code that crdc generates links against, and the types that its users meet:
//! [`Validator`], [`Invalid`] and [`Cause`].
//!
//! No schema and no interpreter is in here. Generated code holds the facts; this crate holds the logic and the words.

#![forbid(unsafe_code)]

mod cel;
#[cfg(feature = "cli")]
pub mod cli;
mod defaults;
mod document;
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
mod escape;
mod extensions;
mod findings;
mod go;
#[cfg(feature = "yaml")]
mod manifest;
mod metadata;
mod path;
pub mod references;
mod scale;
mod schema;
mod session;
#[cfg(feature = "yaml")]
mod spelling;
#[cfg(feature = "types")]
mod types;
mod validator;
mod verdict;
#[cfg(feature = "webhook")]
pub mod webhook;

#[cfg(feature = "types")]
pub use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
#[cfg(feature = "types")]
pub use types::{Condition, ConditionStatus, IntOrString, Json, JsonObject, Unfit};
pub use validator::{Request, Validator};
pub use verdict::{Cause, Invalid, Reason, Verdict};

/// For generated code and for the compiler, both of which are tied to this exact version. Not a public interface.
#[doc(hidden)]
pub mod support {
    pub use crate::cel::{Cx, LinkedMessage, LinkedRule, LinkedTest, OldSelf, Res, Rule, Val};
    pub use crate::defaults::{DefaultFaults, judge_default};
    pub use crate::document::{Document, MAX_BYTES, Node, SyntaxError, Tag, key_hash, write_string};
    pub use crate::escape::is_unsafe;
    pub use crate::extensions::{Candidate, Exclusive, Forbid, Immutable, Marks, Reference};
    pub use crate::go::formats::Format;
    pub use crate::path::steps;
    pub use crate::scale::Scale;
    pub use crate::schema::Presence::{Defaulted, Optional, Required};
    pub use crate::schema::{
        ANY, BOOLEAN, Bound, Check, INT_OR_STRING, INTEGER, Junctor, LinkedCheck, ListType, Member, NUMBER,
        OPAQUE_OBJECT, Pattern, Presence, STRING, Shape, Type, UNBOUNDED, UNDECLARED,
    };
    #[cfg(feature = "yaml")]
    pub use crate::spelling::closest;
    pub use crate::validator::{Kind, work_spent};
    pub use crate::verdict::Reason;

    #[cfg(feature = "kube")]
    pub use kube_core;
    #[cfg(feature = "schemars")]
    pub use schemars;
    #[cfg(feature = "types")]
    pub use {
        crate::types::resource::*,
        crate::types::{Fit, Reader, Wire, Writer},
        k8s_openapi::{self, apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition},
        serde,
    };

    pub mod cel {
        pub use crate::cel::*;
    }

    pub mod go {
        pub use crate::go::*;
    }

    #[cfg(feature = "yaml")]
    pub mod manifest {
        pub use crate::manifest::*;
    }

    pub const VERSION: &str = env!("CARGO_PKG_VERSION");

    pub const fn is_version(version: &str) -> bool {
        version.as_bytes().eq_ignore_ascii_case(VERSION.as_bytes())
    }

    /// This crate's files, by path.
    #[cfg(feature = "source")]
    pub const SOURCE: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/source.rs"));
}
