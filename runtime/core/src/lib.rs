//! What a validator is made of: the schema's keywords, CEL's library, extensions, references and apply.
//!
//! Depend on `crdc-runtime`, which re-exports what is for users. [`tooling`] is for its other crates.

#![deny(missing_docs)]

pub mod answer_json;
mod apply;
pub mod builtin;
#[allow(missing_docs, reason = "for generated code")]
mod cel;
#[allow(missing_docs, reason = "for generated code")]
mod convert;
mod deadline;
#[allow(missing_docs, reason = "for generated code")]
mod defaults;
#[allow(missing_docs, reason = "for generated code")]
mod extensions;
mod fault;
mod fault_list;
#[allow(missing_docs, reason = "for generated code")]
pub mod go;
#[allow(missing_docs, reason = "for generated code")]
mod keywords;
mod kind;
#[allow(missing_docs)]
pub mod leak;
mod metadata;
mod parts;
mod patch;
pub mod references;
mod release;
mod review;
#[allow(missing_docs, reason = "for generated code")]
mod scale;
mod schema;
#[cfg(feature = "serde")]
mod serialized;
mod session;
#[allow(missing_docs, reason = "for generated code")]
mod shape;
#[cfg(feature = "k8s-openapi")]
mod status;
mod tally;
mod validator;
mod verdict;
mod wording;
pub mod write;

pub use release::{Release, UnknownRelease};
pub use validator::{Request, Validator};
pub use verdict::{Cause, Invalid, Reason, Verdict};

/// For the manifest checker, the command line and the webhook, which are tied to this exact version.
///
/// A reader fills a [`Document`](crdc_document::Document). A [`Session`](tooling::Session) owns one and judges the objects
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
    pub use crate::convert::{Audience, Conversion, KEPT_ANNOTATION, Unconvertible, Versions};
    pub use crate::deadline::within;
    pub use crate::extensions::Write;
    pub use crate::fault::Hint;
    pub use crate::fault_list::MOST_LISTED;
    pub use crate::kind::{Kind, Serving};
    pub use crate::metadata::DEFAULT_NAMESPACE;
    pub use crate::review::{PlacedCause, Review, UnknownField};
    pub use crate::session::{Session, Subject};
}

/// For generated code and for the compiler. Not a public interface.
#[doc(hidden)]
pub mod support {
    pub use crdc_document::{Content, Document, Filling, Id, Node, Tag, key_hash, same_bytes};

    pub use crate::apply::{keep_owned, merge};
    pub use crate::cel::reads::Step;
    pub use crate::cel::{Access, Cx, LinkedMessage, LinkedRule, LinkedTest, OldSelf, Res, Rule, Val};
    pub use crate::deadline::within;
    pub use crate::defaults::{DefaultFaults, fill_defaults, judge_default};
    pub use crate::extensions::{
        ANY_KIND, Candidate, Exclusive, Forbid, Immutable, Lock, Marks, NAMESPACE_PREFIX, Permission, Reference,
        Sibling, Traits, Trigger, demand,
    };
    pub use crate::go::formats::Format;
    pub use crate::keywords::{
        Bound, Check, Junctor, Limit, Member, Pattern, Type, UNBOUNDED, Width, is_json_integer, is_multiple,
    };
    pub use crate::kind::{Kind, Serving};
    pub use crate::manifests;
    pub use crate::metadata::SEEN_BY_RULES;
    pub use crate::references::Batch;
    pub use crate::release::{Change, Release};
    pub use crate::scale::Scale;
    pub use crate::shape::Presence::{Defaulted, Optional, Required};
    pub use crate::shape::{
        ANY, BOOLEAN, INT_OR_STRING, INTEGER, LinkedCheck, ListType, NUMBER, OPAQUE_OBJECT, PatchRule, Presence,
        STRING, Shape, UNDECLARED,
    };
    pub use crate::validator::{KEEPS_MANIFESTS, work_spent};
    pub use crate::verdict::Reason;

    pub mod cel {
        pub use crate::cel::*;
    }

    pub mod convert {
        pub use crate::convert::{
            Audience, Codec, Conversion, Entries, Expression, Hook, IDENTITY, Leg, Step, Version, Versions, strays,
        };
    }

    pub mod parts {
        pub use crate::parts::{has_repeats, meets_keywords, refused_by_extensions};
    }

    pub mod schema {
        pub use crate::schema::{normalize, prune};
    }
}
