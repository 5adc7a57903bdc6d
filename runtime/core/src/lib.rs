//! What a validator is made of: the schema's keywords, CEL's library, extensions, references and apply.
//!
//! Depend on `crdc-runtime`, which re-exports what is for users. [`tooling`] is for its other crates.

#![forbid(unsafe_code)]
#![deny(missing_docs)]

mod allowance;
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
mod secret;
#[cfg(feature = "serde")]
mod serialized;
mod session;
#[allow(missing_docs, reason = "for generated code")]
mod shape;
#[cfg(feature = "spelling")]
mod spelling;
#[cfg(feature = "k8s-openapi")]
mod status;
mod unsafe_text;
mod validator;
mod verdict;
mod wording;

pub use release::{Release, UnknownRelease};
pub use validator::{Request, Validator};
pub use verdict::{Cause, Invalid, Reason, Verdict};

/// For the YAML reader, the command line and the webhook, which are tied to this exact version.
///
/// A reader fills a [`Document`](tooling::Document). A [`Session`](tooling::Session) owns one and judges the objects
/// in it, and its [`Review`](tooling::Review) gives each finding with the node that it is about.
///
/// ```no_run
/// # static VALIDATOR: crdc_core::Validator = crdc_core::Validator::new(&[]);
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
    pub use crate::allowance::within_bytes;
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
    pub use crate::secret::{HIDDEN, is_secret_object};
    pub use crate::session::{Session, Subject};
    #[cfg(feature = "spelling")]
    pub use crate::spelling::closest;
    pub use crate::unsafe_text::{is_unsafe, is_unsafe_at, push_escape};

    /// Paths such as `metadata.annotations[example.com/zone]`.
    pub mod path {
        pub use crate::path::{follow, steps};
    }

    /// Go's ways of reading and writing values, which flags, logs and messages keep to.
    pub mod go {
        pub use crate::go::duration::parse as parse_duration;
        pub use crate::go::names::dns1123_label;
        #[cfg(feature = "regex")]
        pub use crate::go::regex::Regex;
        pub use crate::go::text::{decode_base64, float, quote, replace_each_broken_byte};
        pub use crate::go::time::Time;
    }
}

/// For generated code and for the compiler. Not a public interface.
#[doc(hidden)]
pub mod support {
    pub use crate::apply::{keep_owned, merge_applied};
    pub use crate::cel::reads::Step;
    pub use crate::cel::{Cx, LinkedMessage, LinkedRule, LinkedTest, OldSelf, Res, Rule, Val};
    pub use crate::deadline::within;
    pub use crate::defaults::{DefaultFaults, fill_defaults, judge_default};
    pub use crate::document::{
        Content, Document, Filling, Id, MAX_BYTES, Node, SyntaxError, Tag, key_hash, same_bytes, write_string,
    };
    pub use crate::extensions::{
        ANY_KIND, Candidate, Exclusive, Forbid, Immutable, Lock, Marks, NAMESPACE_PREFIX, Reference, Sibling, Trigger,
        demand,
    };
    pub use crate::go::formats::Format;
    pub use crate::keywords::{
        Bound, Check, Junctor, Limit, Member, Pattern, Type, UNBOUNDED, Width, is_json_integer, is_multiple,
    };
    pub use crate::kind::Kind;
    pub use crate::metadata::SEEN_BY_RULES;
    pub use crate::path::steps;
    pub use crate::references::Batch;
    pub use crate::release::{Change, Release};
    pub use crate::scale::Scale;
    pub use crate::shape::Presence::{Defaulted, Optional, Required};
    pub use crate::shape::{
        ANY, BOOLEAN, INT_OR_STRING, INTEGER, LinkedCheck, ListType, NUMBER, OPAQUE_OBJECT, Presence, STRING, Shape,
        UNDECLARED,
    };
    #[cfg(feature = "spelling")]
    pub use crate::spelling::closest;
    pub use crate::tooling;
    pub use crate::unsafe_text::{is_unsafe, is_unsafe_at, push_escape};
    pub use crate::validator::work_spent;
    pub use crate::verdict::Reason;

    pub mod builtin {
        pub use crate::builtin::*;
        pub use crate::document::{Content, Id};
        pub use crate::fault::Hint;
        pub use crate::path::spell;
        pub use crate::secret::{HIDDEN, is_secret};
    }

    pub mod cel {
        pub use crate::cel::*;
    }

    pub mod go {
        pub use crate::go::*;
    }

    pub mod path {
        pub use crate::path::{abridged, join};
    }

    pub mod schema {
        pub use crate::schema::{normalize, prune};
    }
}

/// This crate's files by path, which crdc copies into the crates that it generates.
#[cfg(feature = "source")]
#[doc(hidden)]
pub static SOURCE: &[(&str, &str)] = include!("../source.rs");
