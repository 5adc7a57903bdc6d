//! What generated code calls: the document, the schema's keywords, CEL's library, extensions, references and types.
//!
//! Depend on `crdc-runtime`, which re-exports what is for users. [`tooling`] is for its other crates.
//!
//! ```
//! # use crdc_generated::VALIDATOR;
//! use crdc_core::{Reason, Request};
//!
//! let topic = br#"{"apiVersion": "messaging.example.com/v1", "kind": "Topic", "metadata": {"name": "orders"},
//!                  "spec": {"tenantRef": {"name": "shop"}, "region": "eu-west", "partitions": 0}}"#;
//! // Generated code has one `VALIDATOR`, for all its kinds.
//! let invalid = VALIDATOR.validate(Request::create(topic)).unwrap_err();
//! assert_eq!(invalid.causes[0].field, "spec.partitions");
//! assert_eq!(invalid.causes[0].reason, Reason::Invalid);
//! ```

#![forbid(unsafe_code)]
#![deny(missing_docs)]

mod apply;
mod builtin;
#[allow(missing_docs, reason = "for generated code")]
mod cel;
mod deadline;
#[allow(missing_docs, reason = "for generated code")]
mod defaults;
mod document;
#[allow(missing_docs, reason = "for generated code")]
mod extensions;
mod fault;
mod faults;
mod findings;
#[allow(missing_docs, reason = "for generated code")]
mod go;
#[cfg(feature = "controller")]
mod guard;
#[allow(missing_docs, reason = "for generated code")]
mod keywords;
mod kind;
mod metadata;
mod path;
pub mod references;
mod release;
mod review;
#[allow(missing_docs, reason = "for generated code")]
mod scale;
mod schema;
mod session;
#[allow(missing_docs, reason = "for generated code")]
mod shape;
#[cfg(feature = "spelling")]
mod spelling;
#[cfg(feature = "types")]
mod types;
mod unsafe_text;
mod validator;
mod verdict;
mod wording;

#[cfg(feature = "controller")]
pub use guard::DecodeReporter;
/// The version of k8s-openapi that generated types hold.
#[cfg(feature = "types")]
pub use k8s_openapi;
#[cfg(feature = "types")]
pub use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
pub use release::{Release, UnknownRelease};
#[cfg(feature = "types")]
pub use types::{
    Condition, ConditionStatus, Conditions, DefaultError, FieldError, IntOrString, Json, JsonObject, Misfit, Unfit,
    UnfitEntry, UnlistedValue, Validate, convert,
};
pub use validator::{Request, Validator};
pub use verdict::{Cause, Invalid, Reason, Verdict};

/// For the YAML reader, the command line and the webhook, which are tied to this exact version.
///
/// A reader fills a [`Document`](tooling::Document). A [`Session`](tooling::Session) owns one and judges the objects
/// in it, and its [`Review`](tooling::Review) gives each finding with the node that it is about.
///
/// ```
/// # use crdc_generated::VALIDATOR;
/// use crdc_core::tooling::{Session, Subject};
///
/// let json = r#"{"apiVersion": "messaging.example.com/v1", "kind": "Topic", "spec": {"partitons": 3}}"#;
/// let mut session = Session::default();
/// let object = session.parse(json.as_bytes(), "the object")?;
/// let kind = VALIDATOR.kind_of(session.doc.node(object))?;
/// let review = session.review(kind, Subject::create(object));
/// let unknown = review.unknown_fields().next().unwrap();
/// assert!(json[unknown.node.key_offset()..].starts_with("partitons"));
/// # Ok::<(), crdc_core::Invalid>(())
/// ```
pub mod tooling {
    pub use crate::apply::{Applier, ApplyMode, is_from_cluster, outgrows_annotations};
    pub use crate::builtin::Certainty;
    pub use crate::deadline::within;
    pub use crate::document::{
        Children, Content, Document, Extent, Id, Limit, MAX_BYTES, MAX_DEPTH, Node, Span, SyntaxError, Tag,
        write_string,
    };
    pub use crate::extensions::Write;
    pub use crate::fault::Hint;
    pub use crate::faults::MOST_LISTED;
    pub use crate::kind::Kind;
    pub use crate::metadata::DEFAULT_NAMESPACE;
    pub use crate::review::{Finding, Review, UnknownField};
    pub use crate::session::{Session, Subject};
    #[cfg(feature = "spelling")]
    pub use crate::spelling::closest;
    pub use crate::unsafe_text::is_unsafe;

    /// Paths such as `metadata.annotations[example.com/zone]`.
    pub mod path {
        pub use crate::path::{follow, steps};
    }

    /// Go's ways of reading and writing values, which flags, logs and messages keep to.
    pub mod go {
        pub use crate::go::duration::parse as parse_duration;
        #[cfg(feature = "regex")]
        pub use crate::go::regex::Regex;
        pub use crate::go::text::{decode_base64, quote, replace_each_broken_byte};
        pub use crate::go::time::Time;
    }
}

/// For generated code and for the compiler. Not a public interface.
#[doc(hidden)]
pub mod support {
    pub use crate::cel::{Cx, LinkedMessage, LinkedRule, LinkedTest, OldSelf, Res, Rule, Val};
    pub use crate::deadline::within;
    pub use crate::defaults::{DefaultFaults, judge_default};
    pub use crate::document::{Document, MAX_BYTES, Node, SyntaxError, Tag, key_hash, write_string};
    pub use crate::extensions::{
        ANY_KIND, Candidate, Exclusive, Forbid, Immutable, Lock, Marks, NAMESPACE_PREFIX, Reference, Sibling, Trigger,
        demand,
    };
    pub use crate::go::formats::Format;
    pub use crate::keywords::{Bound, Check, Junctor, Limit, Member, Pattern, Type, UNBOUNDED, Width};
    pub use crate::kind::Kind;
    pub use crate::path::steps;
    pub use crate::release::{Change, Release};
    pub use crate::scale::Scale;
    pub use crate::shape::Presence::{Defaulted, Optional, Required};
    pub use crate::shape::{
        ANY, BOOLEAN, INT_OR_STRING, INTEGER, LinkedCheck, ListType, NUMBER, OPAQUE_OBJECT, Presence, STRING, Shape,
        UNDECLARED,
    };
    #[cfg(feature = "spelling")]
    pub use crate::spelling::closest;
    pub use crate::unsafe_text::is_unsafe;
    pub use crate::validator::work_spent;
    pub use crate::verdict::Reason;

    #[cfg(feature = "kube")]
    pub use kube_core;
    #[cfg(feature = "schemars")]
    pub use schemars;
    #[cfg(feature = "types")]
    pub use {
        crate::types::defaulting::{default_at, defaulted},
        crate::types::modes::{slot, view},
        crate::types::partial::*,
        crate::types::resource::*,
        crate::types::unlisted::ensure_listed,
        crate::types::validate::{validate, validate_status_update, validate_update},
        crate::types::view::{debug_view, references_of, resolve_all, values_at},
        crate::types::{Blank, Keys, Place, Slot, Struct, View, Wire},
        k8s_openapi::{self, apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition},
        serde,
    };

    pub mod builtin {
        pub use crate::builtin::*;
        pub use crate::document::{Content, Id};
        pub use crate::fault::Hint;
        pub use crate::path::spell;
    }

    pub mod cel {
        pub use crate::cel::*;
    }

    #[cfg(feature = "types")]
    pub mod checked {
        pub use crate::types::checked::*;
    }

    #[cfg(feature = "types")]
    pub mod conditions {
        pub use crate::types::status_conditions::*;
    }

    pub mod go {
        pub use crate::go::*;
    }
}

/// This crate's files by path, which crdc copies into the crates that it generates.
#[cfg(feature = "source")]
#[doc(hidden)]
pub static SOURCE: &[(&str, &str)] = include!("../source.rs");
