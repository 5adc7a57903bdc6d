//! Kubernetes' own kinds, which the server judges with Go code and not with a schema.
//!
//! Their structure is a `table` that `openapi` condenses from a server's documents. `types` links it, with what the
//! `overlay` files say of each field. A write goes through `decode`, with its `defaults`, then `gates`, its kind's
//! `strategy`, then `judge`, which also calls the `rules` that an overlay cannot state, and last `encode`. `catalog`
//! gives all that to the runtime as kinds.

mod catalog;
mod compare;
mod constraints;
mod decode;
mod defaults;
mod encode;
mod faults;
mod form;
mod formats;
mod gates;
mod go_fields;
mod judge;
mod legacy;
mod openapi;
mod overlay;
mod protobuf;
mod removed;
mod rules;
mod served;
mod shapes;
mod spot;
mod strategy;
mod table;
mod totals;
mod types;

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

#[doc(hidden)]
pub use catalog::Catalog;
pub use crdc_core::{Invalid, Release};
use crdc_core::{Request, Validator};
#[doc(hidden)]
pub use openapi::rerecord;
#[doc(hidden)]
pub use protobuf::Message;
use serde::Serialize;

/// Judges objects of Kubernetes' own kinds, as one release does: a k8s-openapi struct, or anything else that
/// serializes as a manifest.
///
/// ```
/// use crdc_builtin::Builtin;
/// use k8s_openapi::api::core::v1::{Service, ServicePort, ServiceSpec};
///
/// let mut service = Service::default();
/// service.metadata.name = Some("web".to_owned());
/// let port = ServicePort { port: 70_000, ..Default::default() };
/// service.spec = Some(ServiceSpec { ports: Some(vec![port]), ..Default::default() });
///
/// let invalid = Builtin::default().validate(&service).unwrap_err();
/// assert_eq!(invalid.causes[0].field, "spec.ports[0].port");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Builtin {
    validator: &'static Validator,
}

impl Builtin {
    /// For a release that is newer than any that crdc has recorded, the newest recorded one stands in.
    pub fn new(release: Release) -> Self {
        // What is linked is never freed, so each release is linked once.
        static LINKED: Mutex<BTreeMap<Release, &'static Validator>> = Mutex::new(BTreeMap::new());
        let mut linked = LINKED.lock().unwrap_or_else(PoisonError::into_inner);
        Self { validator: linked.entry(release).or_insert_with(|| Catalog::shipped(release).validator(None)) }
    }

    /// Gives kube-apiserver's verdict on creating `object`.
    pub fn validate(&self, object: &impl Serialize) -> Result<(), Invalid> {
        self.validator.validate(Request::create(&json(object)?))
    }

    /// Gives the verdict on replacing `old` with `object`, which must also leave the immutable fields alone.
    pub fn validate_update<K: Serialize>(&self, object: &K, old: &K) -> Result<(), Invalid> {
        self.validator.validate(Request::update(&json(object)?, &json(old)?))
    }
}

impl Default for Builtin {
    fn default() -> Self {
        Self::new(Release::DEFAULT)
    }
}

fn json(object: &impl Serialize) -> Result<Vec<u8>, Invalid> {
    serde_json::to_vec(object)
        .map_err(|error| Invalid::malformed("", format!("it does not serialize as JSON: {error}")))
}
