//! The kinds that a server has.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Mutex, PoisonError};

use crdc_builtin::Catalog;
use crdc_core::tooling::{Conversion, Kind};
use crdc_core::write::Part;
use crdc_core::{Release, Validator, leak};

use super::Failure;
use super::route::{Call, Verb};

/// The groups whose objects are questions to the server, and are never stored.
const REVIEWS: [&str; 2] = ["authentication.k8s.io", "authorization.k8s.io"];

/// What built-in kinds have besides `status` and `scale`.
const OTHER_SUBRESOURCES: [&str; 12] = [
    "approval",
    "attach",
    "binding",
    "ephemeralcontainers",
    "eviction",
    "exec",
    "finalize",
    "log",
    "portforward",
    "proxy",
    "resize",
    "token",
];

pub(crate) struct Kinds {
    /// It has the built-in kinds too.
    pub validator: &'static Validator,
    pub release: Release,
    /// By their plurals.
    by_plural: HashMap<&'static str, Vec<&'static Kind>>,
}

impl Kinds {
    /// What is linked is never freed, so all the servers of one validator share it.
    pub fn of(custom: &'static Validator, release: Release) -> &'static Self {
        static LINKED: Mutex<BTreeMap<(usize, Release), &'static Kinds>> = Mutex::new(BTreeMap::new());
        let mut linked = LINKED.lock().unwrap_or_else(PoisonError::into_inner);
        linked.entry((std::ptr::from_ref(custom).addr(), release)).or_insert_with(|| {
            let validator = Catalog::shipped(release).validator(Some(custom));
            let mut by_plural = HashMap::<_, Vec<_>>::new();
            for kind in validator.kinds() {
                by_plural.entry(kind.plural).or_default().push(kind);
            }
            leak::value(Self { validator, release, by_plural })
        })
    }

    pub fn find(&self, api_version: &str, plural: &str) -> Option<&'static Kind> {
        self.by_plural.get(plural)?.iter().copied().find(|kind| kind.api_version == api_version)
    }

    pub fn namespaces(&self) -> &'static Kind {
        self.find("v1", "namespaces").expect("every release has namespaces")
    }

    /// What a request is about, if that is served.
    pub fn resolve(&self, call: &Call) -> Result<(&'static Kind, Part), Failure> {
        let Some(kind) = self.find(&call.api_version, &call.plural) else {
            let is_real = REVIEWS.contains(&call.group())
                || call.api_version == "v1" && matches!(call.plural.as_str(), "bindings" | "componentstatuses");
            return Err(if is_real { Failure::not_modelled(&call.plural) } else { Failure::no_route() });
        };
        let part = match call.subresource.as_str() {
            "" => Part::Object,
            "status" if kind.status => Part::Status,
            "scale" if kind.scale.is_some() => Part::Scale,
            other if kind.builtin.is_some() && OTHER_SUBRESOURCES.contains(&other) => {
                return Err(Failure::not_modelled(format_args!("{}/{other}", kind.plural)));
            }
            _ => return Err(Failure::not_found(kind, &call.name)),
        };
        let spans_namespaces = kind.namespaced && call.namespace.is_empty();
        if !kind.namespaced && !call.namespace.is_empty() || spans_namespaces && !call.name.is_empty() {
            return Err(Failure::no_route());
        }
        let is_refused = match call.verb {
            Verb::Create | Verb::Delete => part != Part::Object || spans_namespaces,
            Verb::DeleteCollection => spans_namespaces || std::ptr::eq(kind, self.namespaces()),
            _ => false,
        };
        if is_refused {
            return Err(Failure::method_not_allowed());
        }
        if matches!(kind.serving.conversion, Conversion::Elsewhere) && kind.stored_as.is_some() {
            return Err(Failure::not_modelled(format_args!(
                "the webhook that converts {} to {}",
                kind.plural,
                kind.version()
            )));
        }
        Ok((kind, part))
    }
}

pub(super) fn list_kind(kind: &Kind) -> String {
    match kind.serving.list_kind {
        "" => format!("{}List", kind.kind),
        declared => declared.to_owned(),
    }
}
